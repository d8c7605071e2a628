import { keyOf } from '../../common/digest';
import { seeded, shuffled } from '../../compute/random';
import type { Vendor } from '../../formats/vendors/vendor';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import type { BatchItem } from '../draft/batch-items';
import { guessing } from '../results/routines';

const DECOYS_PER_MEASURE = 2;

/**
 * By item, the model's guess. An annotator leans towards it, so an image that measures the model or the vendor
 * gets none. That alone would give those away, so twice as many ordinary images, drawn by lot, get none either.
 * The lots are the same in every export, or two packages together would tell.
 */
export async function prelabelsFor(
  { folder }: Project,
  ranked: BatchItem[],
  { title, takesGuesses }: Vendor,
  job: Job,
): Promise<Map<number, string>> {
  const ordinary = ranked.filter(({ role }) => role === 'train');
  const decoys = DECOYS_PER_MEASURE * (ranked.length - ordinary.length);
  const items = shuffled(ordinary, seeded(0, 'decoys', keyOf(ranked.map(({ id }) => id)))).slice(decoys);
  if (!takesGuesses || items.length === 0) {
    job.notify(
      takesGuesses
        ? 'No image has a pre-label. Test, audit and check images must not, and this batch has too few others to hide them among.'
        : `${title} has no place for pre-labels, so this package has none.`,
    );
    return new Map();
  }
  const guesses = await job.run(guessing, { project: folder, items });
  return new Map(items.map(({ id }, place) => [id, guesses[place]]));
}
