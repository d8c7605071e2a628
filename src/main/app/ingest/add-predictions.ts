import { isDeepStrictEqual } from 'node:util';
import { inTransaction } from '../../store/database';
import { savePredictions, predictionSource } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { predictionMatching } from './routines';

/** They take the place of any earlier ones. With no location, those just go. */
export async function addPredictions(
  { db, folder }: Project,
  location: string | undefined,
  job: Job,
): Promise<void> {
  if (location === undefined) return inTransaction(db, () => savePredictions(db, null, []));
  const { source, predictions } = await job.run(predictionMatching, { project: folder, location });
  if (!isDeepStrictEqual(source, predictionSource(db)))
    inTransaction(db, () => savePredictions(db, source, predictions));
}
