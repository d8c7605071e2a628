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
import { isOutlined } from '../../../domain/labels/coverings';
import { findsRegions, smallPixelsFor } from '../../../features/choice';
import type { Extractor } from '../../../features/extractor';
import { pixelExtractor } from '../../../features/pixel-features';
import { damage, DAMAGE_VERSION } from '../../../images/damage';
import { weigh } from '../../../learning/heads/layer-weights';
import type { Flags, Images, Labeled, Objects, OwnPredictions, Selection } from '../../../selection/strategy';
import { alteredFeaturesOf } from '../../../sources/features/altered-features';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { regionsOf } from '../../../sources/features/item-regions';
import { weighedFeatures } from '../../../sources/features/weighed-features';
import { factsOf } from '../../../sources/reading/image-facts';
import { pendingItems } from '../../../store/picks';
import { predictionsOf, predictionSource } from '../../../store/predictions';
import type { Project } from '../../../store/project';
import { hasRows } from '../../../store/sources';
import { ObjectModel } from '../../objects/worker/object-model';

/** What a strategy may ask of a project's items. Nothing is read until it does. */
export type StrategyInputs = LearningInputs &
  Pick<Selection, 'pending' | 'flags'> & {
    learner: TaskLearner;
    images?: Images;
    /** For rows straight from the extractor, to be like all the others. */
    weighRows: (rows: Matrix) => Promise<Matrix>;
  };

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
  const rowsOf = (items: Item[], from: Extractor): (() => Promise<Matrix>) =>
    once(() => featuresOf(items, from, project, work));

  const task = taskOf(db);
  const { items: labeled, names, targets } = trainingLabels(db, task.objects?.learnedShape);
  const weighed = once(() => weighedFeatures(project, source, { items: labeled, names, targets }, work));
  const weighedRowsOf = (items: Item[]) => once(async () => (await weighed()).featuresOf(items));
  const weighRows = async (rows: Matrix): Promise<Matrix> => weigh(rows, (await weighed()).weighing);
  const inputs = keyOf(
    labeled.map(({ hash }) => hash),
    targets,
    'id' in source ? source.id : source,
    DAMAGE_VERSION,
    run,
  );
  const remember: Labeled['remember'] = async (key, compute) =>
    cache.remember(keyOf(inputs, (await weighed()).weighing.factor, key), compute);
  const pending = pendingItems(db).filter(({ isTest }) => !isTest);

  function imagesBy(features: Extractor): Images {
    const shape = smallPixelsFor(choice);
    const extractors = { features, pixels: pixelExtractor(shape) };
    return {
      shape,
      poolPixels: rowsOf(pool, extractors.pixels),
      labeledPixels: rowsOf(labeled, extractors.pixels),
      damaged: (rows, as) =>
        remember(['damaged copies', rows, as], async () => {
          const copies = await alteredFeaturesOf(
            rows.map((row) => labeled[row]),
            extractors[as],
            cache,
            async (pixels, { hash }) =>
              damage(await extractors[as].prepare(pixels), seeded(seed, 'damage', hash)),
            work.stage('Making damaged copies to learn from', rows.length),
          );
          return as === 'features' ? weighRows(copies) : copies;
        }),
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
        label.objects.map((object) => ({
          ...object.box,
          class: names.indexOf(object.class),
          shape: isOutlined(object) ? object : undefined,
        })),
      ),
      async doubts(rows) {
        const model = await ObjectModel.of(project, work);
        const found = await model?.find(
          await model.trained(),
          rows.map((row) => pool[row]),
        );
        return found?.map(({ doubt }) => doubt);
      },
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
    weighRows,
    objects: findsRegions(choice) && 'id' in source ? objectsBy(source) : undefined,
    imported: predictionSource(db) ? imported() : undefined,
    flags: hasRows(db) ? undefined : flags,
    pool: { size: pool.length, features: weighedRowsOf(pool) },
    labeled: {
      targets,
      classCount: names.length,
      names,
      features: weighedRowsOf(labeled),
      remember,
    },
    pending: { size: pending.length, features: weighedRowsOf(pending) },
    // Imported features cannot be made for a damaged copy.
    images: 'id' in source ? imagesBy(source) : undefined,
  };
}
