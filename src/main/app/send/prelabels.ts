import { taskOf } from '../../../tasks';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/messages/errors';
import { seeded, shuffled } from '../../compute/random';
import type { Label } from '../../domain/labels/label';
import { NOTHING, textsAmong } from '../../formats/answers/answers';
import type { Vendor } from '../../formats/vendors/vendor';
import type { Database } from '../../store/database';
import { predictionSource, predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import type { BatchItem } from '../draft/batch-items';
import { ClassBook } from '../labels/class-book';
import { guessing } from '../results/routines';
import { classFinder } from './class-names';

const DECOYS_PER_MEASURE = 2;

/**
 * By item, the model's guess. An annotator leans towards it, so an image that measures the model or the vendor
 * gets none. That alone would give those away, so twice as many ordinary images, drawn by lot, get none either.
 * The lots are the same in every export, or two packages together would tell.
 */
export async function prelabelsFor(
  { db, folder }: Project,
  ranked: BatchItem[],
  { title, takesPrelabels }: Vendor,
  job: Job,
): Promise<Map<number, Label>> {
  const { name, formats, metric } = taskOf(db);
  const hasPlace = takesPrelabels(formats);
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
  const ids = items.map(({ id }) => id);
  if (predictionSource(db)) return importedGuesses(db, ids);
  if (!metric)
    throw new UserError({
      text: `Only your own model can pre-label ${name}. Leave the pre-labels out, or add its predictions.`,
      remedy: 'addPredictions',
    });
  const guesses = await job.run(guessing, { project: folder, items });
  return new Map(ids.map((id, place) => [id, guesses[place]]));
}

/** Only of the project's classes, since the vendor's tool has no others. */
function importedGuesses(db: Database, ids: number[]): Map<number, Label> {
  const task = taskOf(db);
  const find = classFinder(new ClassBook(db).list());
  const known = (name: string): string[] => textsAmong(find(name));
  const guesses = new Map<number, Label>();
  for (const [id, prediction] of predictionsOf(db, ids)) {
    const guess = task.predicted(prediction) ?? NOTHING;
    const tags = guess.tags.flatMap(known);
    const objects = guess.objects.flatMap((object) =>
      known(object.class).map((name) => ({ ...object, class: name })),
    );
    if (tags.length + objects.length > 0) guesses.set(id, { tags, objects });
  }
  return guesses;
}
