import { conditionsOf } from '../../../analysis/image-scores';
import { keyOf } from '../../../common/digest';
import { once } from '../../../common/once';
import type { Work } from '../../../common/work';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/item';
import { smallPixelsFor, type Imported } from '../../../features/choice';
import type { Extractor } from '../../../features/extractor';
import { pixelExtractor } from '../../../features/pixel-features';
import { DAMAGE_VERSION } from '../../../images/damage';
import type { Conditions, Images, Labeled, Selection } from '../../../selection/strategy';
import { damagedFeaturesOf } from '../../../sources/reading/damaged-features';
import { factsOf } from '../../../sources/reading/image-facts';
import { featuresOf, featureSource } from '../../../sources/reading/item-features';
import { pendingItems } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { NO_FOLDER, poolSource } from '../../../store/sources';
import { trainingLabels } from '../../../tasks/training-labels';

/** What a strategy may ask of a project's items. Nothing is read until it does. */
export function strategyInputs(
  project: Project,
  pool: Item[],
  run: { seed: number; backend: string },
  work: Work,
): Pick<Selection, 'pool' | 'labeled' | 'pending' | 'conditions'> & { images?: Images } {
  const { db, cache } = project;
  const { choice, source } = featureSource(db, work);
  const rowsOf = (items: Item[], from: Extractor | Imported): (() => Promise<Matrix>) =>
    once(() => featuresOf(items, from, project, work));

  const { items: labeled, names, classes } = trainingLabels(db);
  const inputs = keyOf(
    labeled.map(({ hash }) => hash),
    [...classes],
    'id' in source ? source.id : source,
    DAMAGE_VERSION,
    run,
  );
  const remember: Labeled['remember'] = (key, compute) => cache.remember(keyOf(inputs, key), compute);
  const pending = pendingItems(db).filter(({ isTest }) => !isTest);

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

  async function conditions(): Promise<Conditions> {
    work.stage('Judging image quality');
    // Together, since a size is odd only beside the others.
    const all = conditionsOf(await factsOf(pool.concat(labeled), project, work));
    return { pool: all.subarray(0, pool.length), labeled: all.subarray(pool.length) };
  }

  return {
    conditions: poolSource(db)?.folder === NO_FOLDER ? undefined : conditions,
    pool: { size: pool.length, features: rowsOf(pool, source) },
    labeled: { classes, classCount: names.length, names, features: rowsOf(labeled, source), remember },
    pending: { size: pending.length, features: rowsOf(pending, source) },
    // Imported features cannot be made for a damaged copy.
    images: 'id' in source ? imagesBy(source) : undefined,
  };
}
