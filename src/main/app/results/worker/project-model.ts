import type { Database } from 'better-sqlite3';
import { taskOf } from '../../../../tasks';
import { trainingLabels, type TrainingLabels } from '../../../../tasks/training-labels';
import { nearCopyGroups, studyLabels, type Kinship, type Study } from '../../../analysis/results/study';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/messages/errors';
import { startBackend } from '../../../compute/backend';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { TOO_FEW_TO_TRAIN } from '../../../domain/results/evaluation';
import type { Examples } from '../../../learning/examples/examples';
import { predictClasses, type Predictions } from '../../../learning/heads/predictor';
import { hasTwoClasses } from '../../../selection/labels';
import { factsOf } from '../../../sources/reading/image-facts';
import { featuresOf, featureSource } from '../../../sources/reading/item-features';
import { burstNumbers } from '../../../store/bursts';
import { labeledItems, type LabeledItem } from '../../../store/labels';
import { Project } from '../../../store/project';
import { savedThresholds } from '../../../store/settings';
import { NO_FOLDER } from '../../../store/sources';
import { requireOneClass } from '../../labels/project-task';

/** Part of the cache's keys. Raise it when the same labels would give another model. */
const VERSION = 2;

/** The model that people's labels give, without the test sample. */
export interface ProjectModel extends TrainingLabels {
  project: Project;
  examples: Examples;
  study: Study;
  /** For the cache: it changes whenever the model does. */
  key: string;
  featuresOf: (items: Item[]) => Promise<Matrix>;
}

/** Null if there are too few labels. */
export async function withModel<Result>(
  folder: string,
  work: Work,
  use: (model: ProjectModel) => Promise<Result>,
): Promise<Result | null> {
  return Project.with(folder, async (project) => {
    const { db, cache } = project;
    const labels = trainingLabels(db);
    if (!hasTwoClasses(labels) || !taskOf(db).isSingle) return null;
    work.stage('Starting');
    const backend = await startBackend();
    const { items, classes, names } = labels;
    const { choice, source } = featureSource(db, work);
    const threshold = savedThresholds(db).nearDuplicates;
    const bursts = burstNumbers(db, items);
    const key = keyOf(
      VERSION,
      choice,
      backend.name,
      threshold,
      items.map(({ hash }) => hash),
      [...classes],
      [...bursts],
    );
    const read = (some: Item[]): Promise<Matrix> => featuresOf(some, source, project, work);
    const examples = { features: await read(items), classes, classCount: names.length };
    const study = await cache.rememberLatest('model', key, async () => {
      const kinship = await kinshipOf(items, examples.features, project, work);
      work.stage('Training the model');
      return studyLabels(examples, kinship);
    });
    return use({ ...labels, project, examples, study, key, featuresOf: read });
  });
}

export async function kinshipOf(
  items: Item[],
  features: Matrix,
  project: Project,
  work: Work,
): Promise<Kinship> {
  const facts = items.every(({ folder }) => folder !== NO_FOLDER)
    ? await factsOf(items, project, work)
    : undefined;
  return {
    copies: await nearCopyGroups(features, facts, savedThresholds(project.db).nearDuplicates, work),
    bursts: burstNumbers(project.db, items),
  };
}

/** For what cannot do without. */
export async function requiringModel<Result>(
  folder: string,
  work: Work,
  use: (model: ProjectModel) => Promise<Result>,
): Promise<Result> {
  await Project.with(folder, ({ db }) => requireOneClass(db, "labelpick's own model"));
  const result = await withModel(folder, work, use);
  if (result === null) throw new UserError(TOO_FEW_TO_TRAIN);
  return result;
}

export async function predictItems(model: ProjectModel, items: Item[], work: Work): Promise<Predictions> {
  const features = await model.featuresOf(items);
  return predictClasses(model.study.predictor, features, work.stage('Predicting', items.length));
}

/** The labeled images of the test sample. Identical files count once. */
export function testImages(db: Database): LabeledItem[] {
  return [...new Map(labeledItems(db).flatMap((item) => (item.isTest ? [[item.hash, item]] : []))).values()];
}
