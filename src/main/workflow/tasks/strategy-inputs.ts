import { keyOf } from '../../common/digest';
import { once } from '../../common/once';
import type { Work } from '../../common/work';
import type { Matrix } from '../../compute/matrix';
import { parseChoice, smallPixelsFor, type Imported } from '../../features/choice';
import type { Extractor } from '../../features/extractor';
import { extractorFor } from '../../features/extractors';
import { pixelExtractor } from '../../features/pixel-features';
import { DAMAGE_VERSION } from '../../images/damage';
import type { Images, Labeled, Selection } from '../../selection/strategy';
import { pendingItems } from '../../store/batches';
import type { Item } from '../../store/items';
import { labeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import { recordedExtractor } from '../../store/settings';
import { damagedFeaturesOf } from './damaged-features';
import { featuresOf } from './item-features';

/** What a strategy may ask of a project's items. Nothing is read until it does. */
export function strategyInputs(
  project: Project,
  pool: Item[],
  run: { seed: number; backend: string },
  work: Work,
): Pick<Selection, 'pool' | 'labeled' | 'pending' | 'images'> {
  const { db, cache } = project;
  const choice = parseChoice(recordedExtractor(db) ?? '');
  const source = choice.kind === 'imported' ? choice : extractorFor(choice, (notice) => work.notify(notice));
  const rowsOf = (items: Item[], from: Extractor | Imported): (() => Promise<Matrix>) =>
    once(() => featuresOf(items, from, project, work));

  // A copy could otherwise land in the validation half while its original trains.
  const labeled = [...new Map(labeledItems(db).map((item) => [`${item.hash} ${item.class}`, item])).values()];
  const names = [...new Set(labeled.map((item) => item.class))];
  const classes = Int32Array.from(labeled, (item) => names.indexOf(item.class));
  const inputs = keyOf(
    labeled.map(({ hash }) => hash),
    [...classes],
    'id' in source ? source.id : source,
    DAMAGE_VERSION,
    run,
  );
  const remember: Labeled['remember'] = (key, compute) => cache.remember(keyOf(inputs, key), compute);
  const pending = pendingItems(db);

  function imagesBy(features: Extractor): Images {
    const shape = smallPixelsFor(choice);
    const extractors = { features, pixels: pixelExtractor(shape) };
    return {
      shape,
      poolPixels: rowsOf(pool, extractors.pixels),
      labeledPixels: rowsOf(labeled, extractors.pixels),
      damaged: (rows, as) =>
        remember(['damaged copies', rows, as], () =>
          damagedFeaturesOf(
            rows.map((row) => labeled[row]),
            extractors[as],
            run.seed,
            work,
          ),
        ),
    };
  }

  return {
    pool: { size: pool.length, features: rowsOf(pool, source) },
    labeled: { classes, classCount: names.length, features: rowsOf(labeled, source), remember },
    pending: { size: pending.length, features: rowsOf(pending, source) },
    // Imported features cannot be made for a damaged copy.
    images: 'id' in source ? imagesBy(source) : undefined,
  };
}
