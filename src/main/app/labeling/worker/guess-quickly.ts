import { taskOf } from '../../../../tasks';
import { trainingLabels } from '../../../../tasks/training-labels';
import type { Work } from '../../../common/control/work';
import { startBackend } from '../../../compute/backend/start';
import type { Item } from '../../../domain/items/item';
import type { Guess } from '../../../domain/labeling/worklist';
import { canLearn } from '../../../selection/labels';
import { featureSource } from '../../../sources/features/item-features';
import { weighedFeatures } from '../../../sources/features/weighed-features';
import type { Project } from '../../../store/project';
import { guessesOf } from '../../results/worker/guess-items';

/** By a head that does without the pool, which would take longer than several screens do. Null if there can be none. */
export async function guessQuickly(
  project: Project,
  { items }: { items: Item[] },
  work: Work,
): Promise<Guess[] | null> {
  const { db } = project;
  const [labels, { metric, learner }] = [trainingLabels(db), taskOf(db)];
  const { names, targets } = labels;
  if (!metric || !canLearn(targets)) return null;
  await startBackend();
  const { featuresOf } = await weighedFeatures(project, featureSource(db, work).source, labels, work);
  work.stage('Learning from the labels');
  const examples = { features: await featuresOf(labels.items), targets, classCount: names.length };
  const [head, features] = [await (await learner()).fitHead(examples), await featuresOf(items)];
  return guessesOf(db, items, features, names, await head.judge(features));
}
