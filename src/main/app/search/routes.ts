import { asProjectJob, type Routes } from '../routing/procedures';
import type { searchContract } from './contract';
import { searchByWords } from './search';

export const searchRoutes: Routes<typeof searchContract> = {
  search: asProjectJob(searchByWords),
};
