import { shareRight, withClassesEqual } from '../../src/main/analysis/results/accuracy';
import { gradeImage, setExam, type Exam, type Model } from '../../src/main/analysis/results/exam';
import { foldsOf, nearCopyGroups } from '../../src/main/analysis/results/folds';
import { marksOf } from '../../src/main/analysis/results/scoring';
import { once } from '../../src/main/common/control/once';
import { createWork } from '../../src/main/common/control/work';
import { sampleOf, seeded } from '../../src/main/compute/random';
import { POOL_SAMPLE } from '../../src/main/learning/heads/head';
import { TASKS } from '../../src/tasks';
import { targetsOf } from '../../src/tasks/training-labels';
import type { Describer } from '../quality/describe';
import { labelOf, type Example } from '../quality/example';
import type { Trial } from '../quality/trial';

export interface Labels {
  drawn: Example[];
  /** By a strategy. */
  chosen?: Example[];
  /** The images that it may learn from with no labels. */
  unlabeled?: Example[];
  /** It has no middle layers, as in release 2. */
  isPlain?: boolean;
  /** By default each is alone. */
  burstOf?: (example: Example) => number;
}

const EXAM_SAMPLE = 2000;

/** The product's model of these labels. */
export async function modelOf(
  describer: Describer,
  { drawn, chosen = [], unlabeled = [], isPlain, burstOf }: Labels,
) {
  const labeled = [...drawn, ...chosen];
  const { metric, learner } = TASKS[labeled[0].tags ? 'tags' : 'classes'];
  if (!metric) throw new Error('The task has no model.');
  const [{ names, targets }, { fitHead }] = [targetsOf(labeled.map(labelOf)), await learner()];
  const bursts = Int32Array.from(labeled, burstOf ?? ((_, row) => row));
  const { features } = isPlain ? describer : await describer.weighedBy(labeled, bursts);
  const examples = { features: await features(labeled), targets, classCount: names.length };
  const copies = await nearCopyGroups(await describer.features(labeled), undefined, undefined, createWork());
  const folds = foldsOf(targets, { copies, bursts });
  const sampled = sampleOf(unlabeled.length, POOL_SAMPLE, seeded(0, 'unlabeled')).map(
    (row) => unlabeled[row],
  );
  const poolSample = once(() => features(sampled));
  const origins = labeled.map((_, id) => ({ id, isChosen: id >= drawn.length }));
  const model: Model = {
    head: await fitHead(examples, { folds, pool: poolSample }),
    pool: poolSample,
    fitHead,
    metric,
    examples,
    folds,
    names,
    origins,
  };

  /** How it does on these images, by each measure. */
  async function score(images: Example[]) {
    const { targets, confidences } = await model.head.predict(await features(images));
    const outcomes = images.map((image, id) => ({
      ...gradeImage(model, { id, truth: labelOf(image).tags, weight: 1 }, targets[id]),
      confidence: confidences[id],
    }));
    const balanced = shareRight(withClassesEqual(marksOf(outcomes, model.metric)));
    return { outcomes, accuracy: shareRight(outcomes), balanced };
  }

  async function exam(pool: Example[], test: Example[] = []): Promise<Exam> {
    const sample = sampleOf(pool.length, EXAM_SAMPLE, seeded(0, 'pool sample')).map((row) => pool[row]);
    const images = test.map((image, id) => ({ id, truth: labelOf(image).tags, group: burstOf?.(image) }));
    return setExam(model, {
      unlabeled: { sample: await features(sample), size: pool.length },
      test: { images, features: await features(test) },
    });
  }
  return { ...model, features, score, exam };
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

/** Those whose names have what the variable DATASETS says, by default all. */
export function wanted<Name extends string>(names: readonly Name[]): Name[] {
  return names.filter((name) => name.includes(process.env.DATASETS ?? ''));
}

/** As many as the variable STARTS allows. */
export function startsUpTo(usual: number): number {
  return Math.min(usual, Number(process.env.STARTS ?? Infinity));
}
