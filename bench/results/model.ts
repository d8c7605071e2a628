import { studyLabels, nearCopyGroups } from '../../src/main/analysis/results/study';
import { createWork } from '../../src/main/common/work';
import { predictClasses } from '../../src/main/learning/predictor';
import type { Example } from '../quality/datasets';
import type { Trial } from '../quality/trial';

/** The product's model of these labels. */
export async function modelOf(trial: Trial, labeled: Example[]) {
  const names = [...new Set(labeled.map(({ label }) => label))];
  const examples = {
    features: await trial.describer.features(labeled),
    classes: Int32Array.from(labeled, ({ label }) => names.indexOf(label)),
    classCount: names.length,
  };
  const study = await studyLabels(
    examples,
    await nearCopyGroups(examples.features, undefined, undefined, createWork()),
  );

  async function predict(images: Example[]) {
    const predictions = await predictClasses(study.predictor, await trial.describer.features(images));
    return {
      ...predictions,
      isRight: images.map(({ label }, row) => label === names[predictions.classes[row]]),
    };
  }
  return { examples, study, predict };
}

/** The pool's images that a strategy buys, and those that it leaves. */
export async function order(
  trial: Trial,
  strategy: string,
  budget: number,
): Promise<Record<'bought' | 'left', Example[]>> {
  const [rows] = await trial.batches({ strategy, budgets: [budget] });
  const { pool } = trial.sets;
  const picked = new Set(rows);
  return { bought: rows.map((row) => pool[row]), left: pool.filter((_, row) => !picked.has(row)) };
}
