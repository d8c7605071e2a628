import { keyOf } from '../../common/digest';
import { once } from '../../common/once';
import type { Work } from '../../common/work';
import type { Matrix } from '../../compute/matrix';
import { extractorFor, parseChoice, smallPixelsFor } from '../../features/choice';
import { pixelExtractor } from '../../features/pixel-features';
import { DAMAGE_VERSION } from '../../images/damage';
import type { Labeled, Selection } from '../../selection/strategy';
import { pendingItems } from '../../store/batches';
import type { Item } from '../../store/items';
import { labeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import { recordedExtractor } from '../../store/settings';
import { damagedFeaturesOf, featuresOf } from './item-features';

/** What a strategy may ask of a project's items. Nothing is read until it does. */
export function strategyInputs(
  { db, cache }: Project,
  pool: Item[],
  run: { seed: number; backend: string },
  work: Work,
): Pick<Selection, 'pool' | 'labeled' | 'pending' | 'images'> {
  const choice = parseChoice(recordedExtractor(db) ?? '');
  const shape = smallPixelsFor(choice);
  const extractors = { features: extractorFor(choice), pixels: pixelExtractor(shape) };
  const rowsOf = (items: Item[], as: keyof typeof extractors): (() => Promise<Matrix>) =>
    once(() => featuresOf(items, extractors[as], cache, work));

  // A copy could otherwise land in the validation half while its original trains.
  const labeled = [...new Map(labeledItems(db).map((item) => [`${item.hash} ${item.class}`, item])).values()];
  const names = [...new Set(labeled.map((item) => item.class))];
  const classes = Int32Array.from(labeled, (item) => names.indexOf(item.class));
  const inputs = keyOf(
    labeled.map(({ hash }) => hash),
    [...classes],
    extractors.features.id,
    DAMAGE_VERSION,
    run,
  );
  const remember: Labeled['remember'] = (key, compute) => cache.remember(keyOf(inputs, key), compute);
  const pending = pendingItems(db);

  return {
    pool: { size: pool.length, features: rowsOf(pool, 'features') },
    labeled: { classes, classCount: names.length, features: rowsOf(labeled, 'features'), remember },
    pending: { size: pending.length, features: rowsOf(pending, 'features') },
    images: {
      shape,
      poolPixels: rowsOf(pool, 'pixels'),
      labeledPixels: rowsOf(labeled, 'pixels'),
      damaged: (rows, as) =>
        remember(['damaged copies', rows, as], () =>
          damagedFeaturesOf(
            rows.map((row) => labeled[row]),
            extractors[as],
            run.seed,
            work,
          ),
        ),
    },
  };
}
