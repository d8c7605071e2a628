import type { TaskLearner } from '../../learning';
import { coverTags } from './cover';
import { fitTagHead } from './head';

export const learner: TaskLearner = { fitHead: fitTagHead, cover: coverTags };
