import { CATALOG } from '../../selection/catalog';
import { moveBudget, select } from '../../workflow/select';
import { writeRanking } from '../../workflow/send/write-ranking';
import { DEFAULT_BLOCK_SIZE, DEFAULT_SEED, type Options } from '../contract';
import { draftOf, requireDraft } from '../views/batches';
import { api, asProjectJob, inProject } from './procedures';

export const batches = {
  strategies: api.strategies.handler(() =>
    CATALOG.map((entry) => ({ ...entry, options: Object.keys(entry.defaults) as (keyof Options)[] })),
  ),

  select: api.select.handler(
    asProjectJob(async (project, input, job) => {
      const {
        strategy = CATALOG[0].name,
        options = {},
        blockSize = DEFAULT_BLOCK_SIZE,
        seed = DEFAULT_SEED,
        folderCap = null,
        testSample = 0,
        checks = 0,
      } = input;
      await select(
        project,
        { ...input, settings: { strategy, options, blockSize, seed, folderCap, testSample, checks } },
        job,
      );
      return requireDraft(project);
    }),
  ),
  draft: api.draft.handler(inProject(draftOf)),
  moveBudget: api.moveBudget.handler(inProject((project, limit) => moveBudget(project, limit))),
  saveRanking: api.saveRanking.handler(
    asProjectJob((project, { out }, job) => writeRanking(project, out, job)),
  ),
};
