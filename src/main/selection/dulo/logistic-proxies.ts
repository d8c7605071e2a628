import * as tf from '@tensorflow/tfjs';
import type { Work } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { crossProduct, evaluate, toTensor } from '../../compute/tensors';
import { distributionsOf, takeExamples, type Examples } from '../../learning/examples/examples';
import { PENALTY } from '../../learning/linear/softmax-regression';
import { accuracies } from './proxy-accuracy';
import { membership, SUBSETS_PER_RUN, type Subset } from './subsets';

/** The constant feature that carries the intercept, which is penalised like any weight. */
export const INTERCEPT_FEATURE = 0.3;

const STEPS = 20;
const MOMENTUM = 0.75;
const LEAST_CURVATURE = 0.2;
const POWER_STEPS = 3;

/**
 * The validation accuracy of a softmax regression trained on each subset.
 * A run of subsets trains as one matrix program: their weights stand side by side, and a mask says how
 * much each row counts for each.
 */
export async function scoreLogisticProxies(
  train: Examples,
  subsets: Subset[],
  validation: Examples,
  work: Work,
  { topK = 1, steps = STEPS } = {},
): Promise<Float32Array> {
  const advance = work.stage('Training small models on subsets', subsets.length);
  const scores = new Float32Array(subsets.length);
  for (let start = 0; start < subsets.length; start += SUBSETS_PER_RUN) {
    const run = onUsedRows(train, subsets.slice(start, start + SUBSETS_PER_RUN));
    const { data } = await evaluate(() => {
      const weights = fitTogether(run.examples, run.counts, steps);
      return accuracies(tf.matMul(withIntercept(validation.features), weights), validation, topK);
    });
    scores.set(data, start);
    await advance(data.length);
  }
  return scores;
}

function onUsedRows(train: Examples, subsets: Subset[]): { examples: Examples; counts: Matrix } {
  const rows = [...new Set(subsets.flatMap((subset) => [...subset]))];
  const places = new Uint32Array(train.features.rows);
  rows.forEach((row, place) => (places[row] = place));
  const renumbered = subsets.map((subset) => subset.map((row) => places[row]));
  return { examples: takeExamples(train, rows), counts: membership(renumbered, rows.length) };
}

/** Preconditioned Nesterov descent. Returns weights shaped [features, subsets × classes]. */
function fitTogether(examples: Examples, counts: Matrix, steps: number): tf.Tensor {
  const { features, classCount } = examples;
  const inputs = withIntercept(features);
  const inputsT = tf.transpose(inputs);
  const mask = tf.transpose(toTensor(counts));
  const perClass = (values: tf.Tensor): tf.Tensor =>
    tf.reshape(tf.matMul(tf.reshape(values, [-1, 1]), tf.ones([1, classCount])), [values.shape[0], -1]);

  const rowWeights = perClass(mask);
  const truth = toTensor(distributionsOf(examples));
  const stepSizes = perClass(stableStepSizes(inputs, tf.mul(mask, softmaxCurvatures(truth, mask))));
  const targets = tf.tile(truth, [1, counts.rows]);
  // The gradient is Xᵀ(mask·P) − Xᵀ(mask·Y) + PENALTY·W, of which only P changes from step to step.
  const pull = tf.mul(stepSizes, tf.matMul(inputsT, tf.mul(rowWeights, targets)));
  const decay = tf.sub(1, tf.mul(stepSizes, PENALTY));

  let weights = tf.zerosLike(pull);
  let ahead = tf.zerosLike(pull);
  for (let step = 0; step < steps; step++) {
    const spent = [weights, ahead];
    [weights, ahead] = tf.tidy(() => {
      const logits = tf.reshape(tf.matMul(inputs, ahead), [-1, classCount]);
      const predicted = tf.mul(rowWeights, tf.reshape(tf.softmax(logits), rowWeights.shape));
      const push = tf.mul(stepSizes, tf.matMul(inputsT, predicted));
      const next = tf.add(tf.mul(decay, ahead), tf.sub(pull, push));
      return [next, tf.add(next, tf.mul(tf.sub(next, weights), MOMENTUM))];
    });
    tf.dispose(spent);
  }
  return weights;
}

/** For each subset. Softmax bends most, by ½, where two classes share the rows, and less among many. */
function softmaxCurvatures(truth: tf.Tensor, mask: tf.Tensor): tf.Tensor {
  const largestShare = tf.div(tf.max(crossProduct(mask, truth), 1), tf.sum(mask, 0));
  return tf.clipByValue(largestShare, LEAST_CURVATURE, 0.5);
}

/**
 * A step size for each feature and subset: the inverse of the Hessian's diagonal, shrunk by the largest
 * eigenvalue that the Hessian keeps after that scaling. Repeated or corrupted rows make it large.
 */
function stableStepSizes(inputs: tf.Tensor, curvatures: tf.Tensor): tf.Tensor {
  const diagonal = tf.add(crossProduct(tf.square(inputs), curvatures), PENALTY);
  const lengths = (vectors: tf.Tensor): tf.Tensor => tf.sqrt(tf.sum(tf.mul(tf.square(vectors), diagonal), 0));

  // Power iteration, from each subset's summed rows, where a shared offset or a repeated row stands out.
  let direction = tf.div(tf.add(crossProduct(inputs, curvatures), PENALTY), diagonal);
  for (let step = 0; step < POWER_STEPS; step++) {
    const unit = tf.div(direction, lengths(direction));
    const bent = crossProduct(inputs, tf.mul(curvatures, tf.matMul(inputs, unit)));
    direction = tf.div(tf.add(bent, tf.mul(unit, PENALTY)), diagonal);
  }
  return tf.div(1, tf.mul(diagonal, tf.maximum(lengths(direction), 1)));
}

function withIntercept(features: Matrix): tf.Tensor {
  return tf.concat([toTensor(features), tf.fill<tf.Rank.R2>([features.rows, 1], INTERCEPT_FEATURE)], 1);
}
