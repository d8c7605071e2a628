import { range } from 'd3-array';
import { setExam, type Exam } from '../../src/main/analysis/results/exam';
import { studyLabels, nearCopyGroups } from '../../src/main/analysis/results/study';
import { createWork } from '../../src/main/common/control/work';
import { sampleOf, seeded } from '../../src/main/compute/random';
import { predictClasses } from '../../src/main/learning/heads/predictor';
import type { Describer } from '../quality/describe';
import type { Example } from '../quality/example';
import type { Trial } from '../quality/trial';

export interface Labels {
  drawn: Example[];
  /** By a strategy. */
  chosen?: Example[];
  /** By default each is alone. */
  burstOf?: (example: Example) => number;
}

const POOL_SAMPLE = 2000;

/** The product's model of these labels. */
export async function modelOf(describer: Describer, { drawn, chosen = [], burstOf }: Labels) {
  const labeled = [...drawn, ...chosen];
  const names = [...new Set(labeled.map(({ label }) => String(label)))];
  const examples = {
    features: await describer.features(labeled),
    classes: Int32Array.from(labeled, ({ label }) => names.indexOf(String(label))),
    classCount: names.length,
  };
  const study = await studyLabels(examples, {
    copies: await nearCopyGroups(examples.features, undefined, undefined, createWork()),
    bursts: Int32Array.from(labeled, burstOf ?? ((_, row) => row)),
  });
  const labels = range(labeled.length).map((id) => ({ id, isChosen: id >= drawn.length }));

  async function predict(images: Example[]) {
    const { classes, confidences } = await predictClasses(study.predictor, await describer.features(images));
    return images.map(({ label }, row) => ({
      label,
      weight: 1,
      right: Number(String(label) === names[classes[row]]),
      confidence: confidences[row],
    }));
  }

  async function exam(pool: Example[], test: Example[] = []): Promise<Exam> {
    const sample = sampleOf(pool.length, POOL_SAMPLE, seeded(0, 'pool sample')).map((row) => pool[row]);
    const images = test.map((image, id) => ({ id, label: String(image.label), group: burstOf?.(image) }));
    return setExam({
      examples,
      names,
      study,
      labels,
      unlabeled: { sample: await describer.features(sample), size: pool.length },
      test: { images, features: await describer.features(test) },
    });
  }
  return { examples, names, labels, study, predict, exam };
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
