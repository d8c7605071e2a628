import { keyOf } from '../../common/digest';
import { burstsFoundIn, saveBursts } from '../../store/bursts';
import { itemsElsewhere } from '../../store/catalogue';
import { inTransaction, type Database } from '../../store/database';
import { stateOfMetadata } from '../../store/metadata';
import type { Project } from '../../store/project';
import { recordedExtractor } from '../../store/settings';
import { stateOfSources } from '../../store/sources';
import type { Job, Routine } from '../../worker/routine';
import { burstSearch } from './routines';

/** Raise it when the same items would give other bursts. */
const VERSION = 1;

/** Finds the bursts again if the items have changed. Whatever keeps bursts apart calls this first. */
export async function refreshBursts({ db, folder }: Project, job: Job): Promise<void> {
  const inputs = inputsOf(db);
  if (recordedExtractor(db) === null || burstsFoundIn(db) === inputs) return;
  const bursts = await job.run(burstSearch, { project: folder });
  inTransaction(db, () => saveBursts(db, bursts, inputs));
}

/** For a routine that keeps bursts apart. */
export async function runWithBursts<Result>(
  project: Project,
  step: Routine<{ project: string }, Result>,
  job: Job,
) {
  await refreshBursts(project, job);
  return job.run(step, { project: project.folder });
}

function inputsOf(db: Database): string {
  return keyOf(
    VERSION,
    stateOfSources(db),
    recordedExtractor(db),
    stateOfMetadata(db),
    itemsElsewhere(db).map(({ id }) => id),
  );
}
