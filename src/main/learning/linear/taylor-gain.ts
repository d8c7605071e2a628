import * as tf from '@tensorflow/tfjs';
import { range, sort } from 'd3-array';
import { takeRows, type Matrix } from '../../compute/matrix';
import { crossProduct, evaluate, mapTiles, toTensor } from '../../compute/tensors';
import { distributionsOf, type Examples } from '../examples/examples';
import { normalised } from '../geometry/normalisation';
import type { Classifier } from './classifier';
import { logitsOf, withIntercept } from './softmax-regression';

const STEP_SIZE = 0.05;
/** The gains are estimated again after this many picks, or this share of those so far. */
const ROUND = { picks: 10, share: 0.05 };

/**
 * Greedy on how much, to first order, a gradient step on a row would raise the likelihood of the validation labels.
 * `errors` has, for each row of the features, its guessed label less the classifier's probabilities.
 */
export async function* byTaylorGain(
  classifier: Classifier,
  features: Matrix,
  errors: Matrix,
  validation: Examples,
): AsyncGenerator<{ index: number; gain: number }> {
  const inputs = await mapTiles(features, features.columns, (tile) => normalised(classifier, tile));
  let { weights } = classifier;
  for (let left = range(features.rows); left.length > 0;) {
    const ascent = await evaluate(() => {
      const rows = normalised(classifier, toTensor(validation.features));
      const misfit = tf.sub(toTensor(distributionsOf(validation)), tf.softmax(logitsOf(weights, rows)));
      return tf.transpose(crossProduct(misfit, withIntercept(rows)));
    });
    const { data: gains } = await mapTiles(inputs, 1, (tile, sameRowsOf) =>
      tf.mul(tf.sum(tf.mul(logitsOf(ascent, tile), sameRowsOf(errors)), 1), STEP_SIZE),
    );

    left = sort(left, (row) => -gains[row]);
    const round = left.splice(0, Math.max(ROUND.picks, ROUND.share * (features.rows - left.length)));
    yield* round.map((index) => ({ index, gain: gains[index] }));

    weights = await evaluate(() => {
      const rows = withIntercept(toTensor(takeRows(inputs, round)));
      const step = crossProduct(rows, toTensor(takeRows(errors, round)));
      return tf.add(toTensor(weights), tf.mul(step, STEP_SIZE));
    });
  }
}
