import { taskOf } from '../../../../tasks';
import type { LearningInputs, TaskLearner } from '../../../../tasks/learning';
import { trainingLabels } from '../../../../tasks/training-labels';
import { flagsOf } from '../../../analysis/survey/image-scores';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { startBackend } from '../../../compute/backend/start';
import type { Matrix } from '../../../compute/matrix';
import { seeded } from '../../../compute/random';
import type { Regions } from '../../../compute/regions';
import type { Item } from '../../../domain/items/item';
import { findsRegions, smallPixelsFor, type Imported } from '../../../features/choice';
import type { Extractor } from '../../../features/extractor';
import { pixelExtractor } from '../../../features/pixel-features';
import { damage, DAMAGE_VERSION } from '../../../images/damage';
import type { Flags, Images, Labeled, Objects, OwnPredictions, Selection } from '../../../selection/strategy';
import { alteredFeaturesOf } from '../../../sources/features/altered-features';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { regionsOf } from '../../../sources/features/item-regions';
import { factsOf } from '../../../sources/reading/image-facts';
import { pendingItems } from '../../../store/picks';
import { predictionsOf, predictionSource } from '../../../store/predictions';
import type { Project } from '../../../store/project';
import { hasRows } from '../../../store/sources';

/** What a strategy may ask of a project's items. Nothing is read until it does. */
export type StrategyInputs = LearningInputs &
  Pick<Selection, 'pending' | 'flags'> & { learner: TaskLearner; images?: Images };

export async function strategyInputs(
  project: Project,
  pool: Item[],
  seed: number,
  work: Work,
): Promise<StrategyInputs> {
  const { db, cache } = project;
  work.stage('Starting');
  const run = { seed, backend: (await startBackend()).name };
  const { choice, source } = featureSource(db, work);
  const rowsOf = (items: Item[], from: Extractor | Imported): (() => Promise<Matrix>) =>
    once(() => featuresOf(items, from, project, work));

  const { items: labeled, names, targets } = trainingLabels(db);
  const task = taskOf(db);
  const inputs = keyOf(
    labeled.map(({ hash }) => hash),
    targets,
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
          alteredFeaturesOf(
            rows.map((row) => labeled[row]),
            extractors[as],
            cache,
            async (pixels, { hash }) =>
              damage(await extractors[as].prepare(pixels), seeded(seed, 'damage', hash)),
            work.stage('Making damaged copies to learn from', rows.length),
          ),
        ),
    };
  }

  async function flags(): Promise<Flags> {
    work.stage('Judging image quality');
    // Together, since a size is odd only beside the others.
    const all = flagsOf(await factsOf(pool.concat(labeled), project, work));
    return { pool: all.subarray(0, pool.length), labeled: all.subarray(pool.length) };
  }

  function objectsBy(extractor: Extractor): Objects {
    const regionsIn = (items: Item[]): Promise<Regions> => regionsOf(items, extractor, project, work);
    return {
      boxes: labeled.map(({ label }) =>
        label.objects.map((object) => ({ ...object.box, class: names.indexOf(object.class) })),
      ),
      regions: once(async () => ({
        pool: await regionsIn(pool),
        labeled: await regionsIn(labeled),
        pending: await regionsIn(pending),
      })),
    };
  }

  function imported(): OwnPredictions {
    const byId = predictionsOf(db);
    const predictions = pool.map(({ id }) => byId.get(id));
    return {
      predictions,
      doubts: Float32Array.from(predictions, (one) => (one ? (one.doubt ?? task.doubtOf(one)) : NaN)),
    };
  }

  return {
    learner: await task.learner(),
    objects: findsRegions(choice) && 'id' in source ? objectsBy(source) : undefined,
    imported: predictionSource(db) ? imported() : undefined,
    flags: hasRows(db) ? undefined : flags,
    pool: { size: pool.length, features: rowsOf(pool, source) },
    labeled: {
      targets,
      classCount: names.length,
      names,
      features: rowsOf(labeled, source),
      remember,
    },
    pending: { size: pending.length, features: rowsOf(pending, source) },
    // Imported features cannot be made for a damaged copy.
    images: 'id' in source ? imagesBy(source) : undefined,
  };
}
