import { taskOf } from '../../../../tasks';
import { labelOf, trainingLabels } from '../../../../tasks/training-labels';
import type { Model } from '../../../analysis/results/exam';
import { foldsOf, nearCopyGroups } from '../../../analysis/results/folds';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/messages/errors';
import { startBackend } from '../../../compute/backend/start';
import type { Item } from '../../../domain/items/item';
import { TOO_FEW_TO_TRAIN } from '../../../domain/results/evaluation';
import { POOL_SAMPLE } from '../../../learning/heads/head';
import { hasTwoClasses } from '../../../selection/labels';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { weighedFeatures, type WeighedFeatures } from '../../../sources/features/weighed-features';
import { factsOf } from '../../../sources/reading/image-facts';
import { burstNumbers } from '../../../store/bursts';
import { unlabeledSample } from '../../../store/catalogue';
import type { Database } from '../../../store/database';
import { withShapes } from '../../../store/label-values';
import { labeledSummaries, type LabeledItem } from '../../../store/labels';
import { chosenByStrategies } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { savedThresholds } from '../../../store/settings';
import { NO_FOLDER } from '../../../store/sources';
import { requireMetric } from '../metric';

/** Part of the cache's keys. Raise it when the same labels would give another model. */
const VERSION = 6;

/** The model that people's labels give, without the test sample. */
export interface ProjectModel extends Model, WeighedFeatures {
  project: Project;
  items: LabeledItem[];
  /** For the cache: it changes whenever the model does. */
  key: string;
}

/** Null if there are too few labels, or the task has no model. */
export async function modelOf(project: Project, work: Work): Promise<ProjectModel | null> {
  const { db, cache } = project;
  const [{ items, targets, names }, { name, metric, learner }] = [trainingLabels(db), taskOf(db)];
  if (!metric || !hasTwoClasses(targets)) return null;
  work.stage('Starting');
  const [backend, { fitHead }] = [await startBackend(), await learner()];
  const { choice, source } = featureSource(db, work);
  const [threshold, bursts] = [savedThresholds(db).nearDuplicates, burstNumbers(db, items)];
  const hashes = items.map(({ hash }) => hash);
  const ofLabels = keyOf(VERSION, name, choice, backend.name, threshold, hashes, targets, [...bursts]);
  const weighed = await weighedFeatures(project, source, { items, targets, names }, work);
  const examples = { features: await weighed.featuresOf(items), targets, classCount: names.length };
  const folds = await cache.rememberLatest('folds', ofLabels, async () => {
    const hasPixels = items.every(({ folder }) => folder !== NO_FOLDER);
    const facts = hasPixels ? await factsOf(items, project, work) : undefined;
    return foldsOf(targets, {
      copies: await nearCopyGroups(await featuresOf(items, source, project, work), facts, threshold, work),
      bursts,
    });
  });
  const unlabeled = unlabeledSample(db, POOL_SAMPLE);
  const key = keyOf(
    ofLabels,
    unlabeled.map(({ hash }) => hash),
  );
  const pool = once(() => weighed.featuresOf(unlabeled));
  work.stage('Training the model');
  const head = await fitHead(examples, {
    folds,
    pool,
    remember: (fit) => cache.rememberLatest('model', key, fit),
  });
  const chosen = chosenByStrategies(db);
  const origins = items.map(({ id }) => ({ id, isChosen: chosen.has(id) }));
  return { head, fitHead, metric, examples, folds, pool, names, origins, project, items, key, ...weighed };
}

/** For what cannot do without. `what` starts a sentence. */
export async function requireModel(project: Project, what: string, work: Work): Promise<ProjectModel> {
  requireMetric(project.db, what);
  const model = await modelOf(project, work);
  if (!model) throw new UserError(TOO_FEW_TO_TRAIN);
  return model;
}

export async function predictItems({ head, names, featuresOf }: ProjectModel, items: Item[], work: Work) {
  const { targets, confidences } = await head.predict(
    await featuresOf(items),
    work.stage('Predicting', items.length),
  );
  return { labels: targets.map((target) => labelOf(target, names)), confidences };
}

/** The labeled images of the test sample. Identical files count once. */
export function testImages(db: Database): LabeledItem[] {
  const byHash = new Map(labeledSummaries(db).flatMap((item) => (item.isTest ? [[item.hash, item]] : [])));
  return withShapes(db, [...byHash.values()]);
}
