import { taskOf } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import type { Item } from '../../domain/items/item';
import type { Guess } from '../../domain/labeling/worklist';
import type { Label } from '../../domain/labels/label';
import { TOO_FEW_OBJECTS } from '../../domain/results/evaluation';
import { findBatch } from '../../store/batches';
import { itemsWithIds } from '../../store/items';
import { isMeasuring, pendingIds, rankedItems } from '../../store/picks';
import { predictionSource } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { modelRoutines } from '../results/model-routines';
import { guessableAmong, importedGuesses } from '../send/prelabels';

/** With no model at all there are none. */
export async function guessBatch(project: Project, { batch }: { batch: number }, job: Job): Promise<Guess[]> {
  const { db } = project;
  const pending = new Set(pendingIds(db));
  const ids = guessableAmong(rankedItems(db, batch, findBatch(db, batch).size)).flatMap(({ id }) =>
    pending.has(id) ? id : [],
  );
  const items = itemsWithIds(db, ids).filter(({ missing }) => !missing);
  return guessesFor(project, items, job);
}

export async function guessImage(project: Project, { id }: { id: number }, job: Job): Promise<Label> {
  if (isMeasuring(project.db, id))
    throw new UserError(
      'This image is to test or to audit the model, so it has to be labeled without its guess.',
    );
  const guess = (await guessesFor(project, itemsWithIds(project.db, [id]), job)).at(0);
  if (!guess) throw new UserError(TOO_FEW_OBJECTS);
  return guess.label;
}

/** A head of whole images comes first, since it learns from each screen. A user's own detector is likelier the better one. */
async function guessesFor({ db, folder }: Project, items: Item[], job: Job): Promise<Guess[]> {
  if (items.length === 0) return [];
  if (taskOf(db).objects && predictionSource(db)) return importedGuesses(db, items);
  const own = await job.run(modelRoutines(db).quickGuessing, { project: folder, items });
  return own ?? (predictionSource(db) ? importedGuesses(db, items) : []);
}
