import type { Label } from '../../domain/labels/label';
import type { Database } from 'better-sqlite3';
import { taskOf } from '../../../tasks';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/messages/errors';
import { seeded, shuffled } from '../../compute/random';
import type { Item } from '../../domain/items/item';
import type { Vendor } from '../../formats/vendors/vendor';
import { predictionSource, predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import type { BatchItem } from '../draft/batch-items';
import { ClassBook } from '../labels/class-book';
import { loosely } from '../labels/spellings';
import { guessing } from '../results/routines';

const DECOYS_PER_MEASURE = 2;

/**
 * By item, the model's guess. An annotator leans towards it, so an image that measures the model or the vendor
 * gets none. That alone would give those away, so twice as many ordinary images, drawn by lot, get none either.
 * The lots are the same in every export, or two packages together would tell.
 */
export async function prelabelsFor(
  { db, folder }: Project,
  ranked: BatchItem[],
  { title, takesGuesses }: Vendor,
  job: Job,
): Promise<Map<number, Label>> {
  const task = taskOf(db);
  const hasPlace = takesGuesses?.(task);
  const ordinary = ranked.filter(({ role }) => role === 'train');
  const decoys = DECOYS_PER_MEASURE * (ranked.length - ordinary.length);
  const items = shuffled(ordinary, seeded(0, 'decoys', keyOf(ranked.map(({ id }) => id)))).slice(decoys);
  if (!hasPlace || items.length === 0) {
    job.notify(
      hasPlace
        ? 'No image has a pre-label. Test, audit and check images must not, and this batch has too few others to hide them among.'
        : `${title} has no place for pre-labels, so this package has none.`,
    );
    return new Map();
  }
  if (predictionSource(db)) return importedGuesses(db, items);
  if (task.hasBoxes)
    throw new UserError(
      'Boxes can be pre-labeled only by your own detector. Add its predictions (--predictions), or leave the pre-labels out.',
    );
  const guesses = await job.run(guessing, { project: folder, items });
  return new Map(items.map(({ id }, place) => [id, { tags: guesses[place], objects: [] }]));
}

/** Only of the project's classes, since the vendor's tool has no others. */
function importedGuesses(db: Database, items: Item[]): Map<number, Label> {
  const task = taskOf(db);
  const names = new Map(
    new ClassBook(db)
      .list()
      .flatMap(({ name, aliases }) => [...aliases, name].map((one) => [loosely(one), name])),
  );
  const guesses = new Map<number, Label>();
  for (const [id, prediction] of predictionsOf(
    db,
    items.map((item) => item.id),
  )) {
    const { tags, objects } = task.predicted(prediction) ?? { tags: [], objects: [] };
    const known = tags.flatMap((name) => names.get(loosely(name)) ?? []);
    const drawn = objects.flatMap((object) =>
      [names.get(loosely(object.class)) ?? []].flat().map((name) => ({ ...object, class: name })),
    );
    if (known.length + drawn.length > 0) guesses.set(id, { tags: known, objects: drawn });
  }
  return guesses;
}
