import { asProjectJob, inProject, inWorker, type Routes } from '../routing/procedures';
import type { draftContract } from './contract';
import { decide, restOfBursts } from './decide';
import { decideByLists } from './decide-by-lists';
import { batchComparison } from './routines';
import { moveBudget, select } from './select';
import { listStrategies, settingsOf } from './settings';
import { draftOf } from './views';
import { writeRanking } from './write-ranking';

export const draftRoutes: Routes<typeof draftContract> = {
  strategies: listStrategies,
  checkSelection: ({ input }) => void settingsOf(input),
  select: asProjectJob(select),
  draft: inProject(draftOf),
  moveBudget: inProject(moveBudget),
  compareBatch: inWorker(batchComparison),
  decideByLists: asProjectJob(decideByLists),
  decide: asProjectJob(decide),
  restOfBursts: inProject(({ db }, { ids }) => restOfBursts(db, ids)),
  saveRanking: asProjectJob((project, { out }, job) => writeRanking(project, out, job)),
};
