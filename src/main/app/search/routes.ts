import { searchModelStatus, setUpSearch } from '../machine/setup';
import { asJob, asProjectJob, routesOf } from '../routing/procedures';
import { searchContract } from './contract';
import { searchByWords } from './search';

const api = routesOf(searchContract);

export const searchRoutes = {
  search: api.search.handler(asProjectJob(searchByWords)),
  searchModel: api.searchModel.handler(searchModelStatus),
  setUpSearch: api.setUpSearch.handler(asJob(({ from }, job) => setUpSearch(from, job))),
};
