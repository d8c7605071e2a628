import { type TrainingLabels, trainingLabels } from '../../../../tasks/training-labels';
import { withoutCopies } from '../../../analysis/results/study';
import type { Work } from '../../../common/control/work';
import { startBackend } from '../../../compute/backend';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { takeExamples } from '../../../learning/examples/examples';
import { mapScores } from '../../../learning/heads/kernel-classifier';
import { crossValidate, fitFully } from '../../../learning/heads/predictor';
import { featureSource, featuresOf } from '../../../sources/reading/item-features';
import type { Project } from '../../../store/project';
import { kinshipOf } from './project-model';

const FEWEST_LABELS = 4;

/** Which classes an image has, where it can have several. A score is near 1 for one that it surely has. */
export interface TagModel extends TrainingLabels {
  scoresOf(items: Item[]): Promise<Matrix>;
  /** Of the labels without their near-copies, each left out with its burst. */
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
      const kinship = await kinshipOf(items, examples.features, project, work);
      // Copies count once, whatever their tags.
      const { distinct, bursts } = withoutCopies(new Int32Array(items.length), kinship);
      return {
        rows: distinct,
        scores: (await crossValidate(takeExamples(examples, distinct), bursts)).scores,
      };
    },
  };
}
