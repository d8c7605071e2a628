import type { TaskLearner } from '../../learning';
import { coverDoubts } from './cover';
import { fitClassHead } from './head';

export const learner: TaskLearner = { fitHead: fitClassHead, cover: coverDoubts };
