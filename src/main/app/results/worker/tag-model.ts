import { rollups, range } from 'd3-array';
import type { Work } from '../../../common/work';
import { startBackend } from '../../../compute/backend';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/item';
import { takeExamples } from '../../../learning/examples';
import { mapScores, leftOutScores } from '../../../learning/kernel-classifier';
import { fitFully } from '../../../learning/predictor';
import { featureSource, featuresOf } from '../../../sources/reading/item-features';
import type { Project } from '../../../store/project';
import { type TrainingLabels, trainingLabels } from '../../../tasks/training-labels';
import { copyGroupsOf } from './project-model';

const FEWEST_LABELS = 4;

/** Which classes an image has, where it can have several. A score is near 1 for one that it surely has. */
export interface TagModel extends TrainingLabels {
  scoresOf(items: Item[]): Promise<Matrix>;
  /** Of the labels without their near-copies, each left out in turn. */
  leftOut(): Promise<{ rows: number[]; scores: Matrix }>;
}

/** Undefined if there are too few labels. */
export async function tagModelOf(project: Project, work: Work): Promise<TagModel | undefined> {
  const { db } = project;
  const labels = trainingLabels(db);
  const { items, names, classes, members } = labels;
  if (items.length < FEWEST_LABELS) return undefined;
  work.stage('Training the model');
  await startBackend();
  const { source } = featureSource(db, work);
  const examples = {
    features: await featuresOf(items, source, project, work),
    classes,
    members,
    classCount: names.length,
  };

  return {
    ...labels,
    scoresOf: async (some) =>
      mapScores(await fitFully(examples), await featuresOf(some, source, project, work)),
    async leftOut() {
      const groups = await copyGroupsOf(items, examples.features, project, work);
      const rows = rollups(
        range(items.length),
        ([first]) => first,
        (row) => groups[row],
      ).map(([, row]) => row);
      const apart = takeExamples(examples, rows);
      return { rows, scores: await leftOutScores(await fitFully(apart), apart, range(rows.length)) };
    },
  };
}
