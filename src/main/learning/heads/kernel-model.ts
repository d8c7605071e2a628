// What the heads on whole images share: a kernel classifier, and what it scores on examples that it has not seen.
import { range } from 'd3-array';
import type { GraphBuilder } from '../../compute/graph-builder';
import { columnMeans, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { takeExamples, type Examples, type Targets } from '../examples/examples';
import { scoresWithoutGroup } from './cross-validation';
import type { FitSettings } from './head';
import {
  fitKernel,
  leftOutScores,
  USUAL_CAPACITY,
  type KernelClassifier,
  type KernelFit,
} from './kernel-classifier';

/** The examples of the folds. */
export type Checked = Examples & { groups: Int32Array };

/** If it learned from guesses too, `guessed` is how many labels of each class those counted as. */
export type LeftOutScores = Matrix & { guessed?: Float32Array };

/** A fit, with the scores of all the checked examples, each left out with its group. */
export type Validated = KernelFit & { scores: LeftOutScores };

/** Gives a better fit to the `fitted` rows, or else the same. */
export type Refine = (plain: Validated, checked: Checked, fitted: number[]) => Promise<Validated>;

export interface KernelModel {
  classifier: KernelClassifier;
  /** If it has learned from the pool, this is the fit to the labels alone. */
  unrefined?: Pick<Validated, 'classifier' | 'scores'>;
  checked: Checked;
  /** The scores of these of them, each left out with its group. */
  leftOut(rows: number[]): Promise<Matrix>;
  /** Those of all of them, perhaps by a classifier of only the `fitted`. */
  outOfFold(fitted?: number[]): Promise<LeftOutScores>;
  /** The ones to calibrate on. */
  sample: { rows: number[]; targets: Targets };
}

/** These two keep its largest matrix near 300 MB. */
const MOST_SIMILARITIES = 72e6;
const MOST_LANDMARKS = 3000;
const LANDMARKS_PER_CLASS = 2;
const MOST_CALIBRATED_ON = { steering: 1200, full: 1500 };

export async function fitKernelModel(
  examples: Examples,
  { folds, steering, remember = (compute) => compute() }: FitSettings = {},
  refine?: Refine,
): Promise<KernelModel> {
  const { rows, groups } = folds ?? { groups: Int32Array.from(examples.targets.keys()) };
  const isWhole = !rows || rows.length === examples.targets.length;
  const checked = { ...(isWhole ? examples : takeExamples(examples, rows)), groups };

  async function crossValidate(fitted: number[]) {
    const fit = await fitFully(takeExamples(checked, fitted));
    const plain = { ...fit, scores: await scoresWithoutGroup(fit, checked, groups, fitted) };
    const best = (await refine?.(plain, checked, fitted)) ?? plain;
    const unrefined = best === plain ? undefined : { classifier: plain.classifier, scores: plain.scores };
    return { classifier: best.classifier, scores: best.scores, unrefined };
  }

  async function fit(): Promise<
    Pick<KernelModel, 'classifier' | 'unrefined'> & { sample: number[]; scores?: LeftOutScores }
  > {
    if (steering) {
      const { classifier } = await fitKernel(examples, steering.centre, steering.random);
      return { classifier, sample: sampleOf(groups.length, MOST_CALIBRATED_ON.steering, steering.random) };
    }
    const validated = folds && (await crossValidate(range(groups.length)));
    return {
      scores: validated?.scores,
      unrefined: validated?.unrefined,
      classifier: (validated && (isWhole || validated.unrefined) ? validated : await fitFully(examples))
        .classifier,
      sample: sampleOf(groups.length, MOST_CALIBRATED_ON.full, seeded(0, 'calibration')),
    };
  }

  const { classifier, unrefined, sample, scores } = await remember(fit);
  const leftOut = async (some: number[]) =>
    scores ? takeRows(scores, some) : leftOutScores(classifier, examples, some);
  return {
    classifier,
    unrefined,
    checked,
    sample: { rows: sample, targets: sample.map((row) => checked.targets[row]) },
    leftOut,
    outOfFold: async (fitted) =>
      fitted ? (await crossValidate(fitted)).scores : (scores ?? leftOut(range(groups.length))),
  };
}

function fitFully(examples: Examples): Promise<KernelFit> {
  const wanted = Math.max(USUAL_CAPACITY.landmarks, LANDMARKS_PER_CLASS * examples.classCount);
  const landmarks = Math.min(MOST_LANDMARKS, wanted);
  return fitKernel(examples, columnMeans(examples.features), seeded(0, 'predictor'), {
    landmarks,
    examples: MOST_SIMILARITIES / landmarks,
  });
}

/** What `mapScores` computes. */
export function addScores(graph: GraphBuilder, features: string, classifier: KernelClassifier): string {
  const { centre, landmarks, width, coefficients, shares } = classifier;
  const { op } = graph;
  const directions = op('LpNormalization', [op('Sub', [features, graph.floats(centre)])], { axis: 1 });
  const across = op('Transpose', [graph.floats(landmarks.data, [landmarks.rows, landmarks.columns])]);
  const cosines = op('MatMul', [directions, across]);
  const similarities = op('Exp', [op('Mul', [op('Sub', [cosines, 1]), 2 / width])]);
  return graph.dense(similarities, coefficients.data, shares, 'float32');
}
