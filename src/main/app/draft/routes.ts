import { asProjectJob, inProject, inWorker, routesOf } from '../routing/procedures';
import { draftContract } from './contract';
import { decide, restOfBursts } from './decide';
import { decideByLists } from './decide-by-lists';
import { batchComparison } from './routines';
import { moveBudget, select } from './select';
import { listStrategies, settingsOf } from './settings';
import { draftOf } from './views';
import { writeRanking } from './write-ranking';

const api = routesOf(draftContract);

export const draftRoutes = {
  strategies: api.strategies.handler(listStrategies),
  checkSelection: api.checkSelection.handler(({ input }) => void settingsOf(input)),
  select: api.select.handler(asProjectJob(select)),
  draft: api.draft.handler(inProject(draftOf)),
  moveBudget: api.moveBudget.handler(inProject(moveBudget)),
  compareBatch: api.compareBatch.handler(inWorker(batchComparison)),
  decideByLists: api.decideByLists.handler(asProjectJob(decideByLists)),
  decide: api.decide.handler(asProjectJob(decide)),
  restOfBursts: api.restOfBursts.handler(inProject(({ db }, { ids }) => restOfBursts(db, ids))),
  saveRanking: api.saveRanking.handler(
    asProjectJob((project, { out }, job) => writeRanking(project, out, job)),
  ),
};
