import { asProjectJob, routesOf } from '../routing/procedures';
import { searchContract } from './contract';
import { searchByWords } from './search';

const api = routesOf(searchContract);

export const searchRoutes = {
  search: api.search.handler(asProjectJob(searchByWords)),
};
