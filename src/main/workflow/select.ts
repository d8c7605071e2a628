import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { findStrategy } from '../selection/catalog';
import { currentDraft, replaceDraft, setDraftBudget, type RankingSettings } from '../store/batches';
import { countPool } from '../store/items';
import { withJobLock } from '../store/job-lock';
import type { Project } from '../store/project';
import { poolRoot } from '../store/roots';
import type { Job } from './tasks';

const LEAST_LOOK_AHEAD = 500;

/** Saves a draft batch. The ranking is computed only if the saved one is out of date or too short. */
export function select(project: Project, settings: RankingSettings, budget: number, job: Job): Promise<void> {
  const { db, folder } = project;
  findStrategy(settings.strategy);
  return withJobLock(folder, job, async () => {
    const poolSize = countPool(db);
    requireBudget(project, budget, poolSize);
    const draft = currentDraft(db);
    if (draft && !draft.stale && budget <= draft.horizon && isDeepStrictEqual(draft.settings, settings)) {
      setDraftBudget(db, budget);
      return;
    }
    // Ranking beyond the budget is what lets the budget move without ranking again.
    const horizon = Math.min(poolSize, budget + Math.max(LEAST_LOOK_AHEAD, Math.ceil(budget / 2)));
    replaceDraft(
      db,
      { settings, budget, poolSize },
      await job.run('rank', { project: folder, settings, horizon }),
    );
  });
}

/** Moves the end of the draft within its ranking, at once. */
export function moveBudget({ db }: Project, budget: number): void {
  if (budget > (currentDraft(db)?.horizon ?? 0)) {
    throw new UserError(
      `The ranking does not reach ${count(budget, 'image')}. Select again with that budget.`,
    );
  }
  setDraftBudget(db, budget);
}

function requireBudget({ db }: Project, budget: number, poolSize: number): void {
  if (!poolRoot(db))
    throw new UserError('This project has no pool. Add a folder of unlabeled images (--pool).');
  if (poolSize === 0) throw new UserError('Every image in the pool is labeled or pending. Add more images.');
  if (budget > poolSize) {
    throw new UserError(
      `The budget is ${count(budget, 'image')}, but the pool has only ${poolSize.toLocaleString('en')}. Lower the budget, or add images.`,
    );
  }
}
