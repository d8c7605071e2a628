import type { Guess } from '../../domain/labeling/worklist';
import { findBatch } from '../../store/batches';
import { itemsWithIds } from '../../store/items';
import { pendingIds, rankedItems } from '../../store/picks';
import { predictionSource } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { guessableAmong, importedGuesses } from '../send/prelabels';
import { quickGuessing } from './routines';

/** The project's own model comes first, since it learns from each screen. With no model at all there are none. */
export async function guessBatch(
  { db, folder }: Project,
  { batch }: { batch: number },
  job: Job,
): Promise<Guess[]> {
  const pending = new Set(pendingIds(db));
  const ids = guessableAmong(rankedItems(db, batch, findBatch(db, batch).size)).flatMap(({ id }) =>
    pending.has(id) ? id : [],
  );
  const items = itemsWithIds(db, ids).filter(({ missing }) => !missing);
  if (items.length === 0) return [];
  const own = await job.run(quickGuessing, { project: folder, items });
  return own ?? (predictionSource(db) ? importedGuesses(db, items) : []);
}
