import { index } from 'd3-array';
import { taskOf } from '../../../tasks';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { seeded, shuffled } from '../../compute/random';
import type { Item } from '../../domain/items/item';
import { MOST_OTHERS, type Guess } from '../../domain/labeling/worklist';
import { textsAmong } from '../../formats/answers/answers';
import type { Vendor } from '../../formats/vendors/vendor';
import { burstNumbering } from '../../store/bursts';
import type { Database } from '../../store/database';
import type { RankedItem } from '../../store/picks';
import { predictionSource, predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { ClassBook } from '../labels/class-book';
import { modelTermsOf } from '../results/metric';
import { modelRoutines } from '../results/model-routines';
import { classFinder } from './class-names';

const DECOYS_PER_MEASURE = 2;

/**
 * A person leans towards a guess, so an image that measures the model or the person gets none. That alone would give
 * those away, so twice as many ordinary images, drawn by lot, get none either. The lots are the same every time, or
 * two packages together would tell.
 */
export function guessableAmong<Ranked extends RankedItem>(ranked: Ranked[]): Ranked[] {
  const ordinary = ranked.filter(({ role }) => role === 'train');
  const decoys = DECOYS_PER_MEASURE * (ranked.length - ordinary.length);
  return shuffled(ordinary, seeded(0, 'decoys', keyOf(ranked.map(({ id }) => id)))).slice(decoys);
}

/** By item. */
export async function prelabelsFor(
  { db, folder }: Project,
  ranked: RankedItem[],
  { title, takesPrelabels }: Vendor,
  job: Job,
): Promise<Map<number, Guess>> {
  const { name, formats } = taskOf(db);
  const [hasPlace, items] = [takesPrelabels(formats), guessableAmong(ranked)];
  if (!hasPlace || items.length === 0) {
    job.notify(
      hasPlace
        ? 'No image has a pre-label. Test, audit and check images must not, and this batch has too few others to hide them among.'
        : `${title} has no place for pre-labels, so this package has none.`,
    );
    return new Map();
  }
  if (predictionSource(db)) {
    const guesses = importedGuesses(db, items);
    if (guesses.length < items.length)
      job.notify(
        `Your own model ${formats.drawsMasks ? 'outlines' : 'names'} none of the project's classes in ${count(items.length - guesses.length, 'image')} of this batch, which can have no pre-label.`,
      );
    return index(guesses, ({ id }) => id);
  }
  if (!modelTermsOf(db))
    throw new UserError({
      text: `Without DINOv2's features, only your own model can pre-label ${name}. Leave the pre-labels out, or add its predictions.`,
      remedy: 'addPredictions',
    });
  return index(await job.run(modelRoutines(db).guessing, { project: folder, items }), ({ id }) => id);
}

/** Only of the project's classes, since the vendor's tool has no others. */
export function importedGuesses(db: Database, items: Item[]): Guess[] {
  const [task, find, burstOf] = [taskOf(db), classFinder(new ClassBook(db).list()), burstNumbering(db)];
  const known = (name: string): string[] => textsAmong(find(name));
  const predictions = predictionsOf(
    db,
    items.map(({ id }) => id),
  );
  return items.flatMap(({ id }, place) => {
    const prediction = predictions.get(id);
    const guess = prediction && task.predicted(prediction);
    if (!guess) return [];
    const tags = guess.tags.flatMap(known);
    const objects = guess.objects.flatMap((object) =>
      known(object.class).map((name) => ({ ...object, class: name })),
    );
    if (tags.length + objects.length === 0) return [];
    const others = prediction.scores.flatMap(([name]) => known(name)).filter((name) => !tags.includes(name));
    return {
      id,
      label: { tags, objects },
      sureness: 1 - task.doubtOf(prediction),
      others: others.slice(0, MOST_OTHERS),
      place,
      burst: burstOf(id),
    };
  });
}
