import * as tf from '@tensorflow/tfjs';
import { minIndex, range } from 'd3-array';
import { asColumn, perRow, type Matrix } from '../../compute/matrix';
import { evaluate, mapTiles, toTensor } from '../../compute/tensors';

/** From ¼ to 40. */
const SHARPNESSES = range(31).map((step) => 0.25 * 160 ** (step / 30));
const SHARE_ROUNDS = 30;

/** Temperature scaling (Guo et al. 2017): the factor on held-out logits under which their classes are likeliest. */
export async function bestSharpness(...given: Parameters<typeof leastSurprise>): Promise<number> {
  return (await leastSurprise(...given)).sharpness;
}

/** The same, with the weighted sum of the classes' negative log likelihoods under it. */
export async function leastSurprise(
  logits: Matrix,
  classes: number[],
  weights: Float32Array = new Float32Array(logits.rows).fill(1),
): Promise<{ sharpness: number; surprise: number }> {
  const own = asColumn(perRow(logits, (row, place) => row[classes[place]]));
  const surprises = await evaluate(() => {
    const leads = tf.sub(toTensor(logits), toTensor(own));
    const surprise = (sharpness: number): tf.Tensor =>
      tf.sum(tf.mul(tf.logSumExp(tf.mul(leads, sharpness), 1), weights));
    return tf.stack(SHARPNESSES.map((sharpness) => tf.tidy(() => surprise(sharpness))));
  });
  const best = minIndex(surprises.data);
  return { sharpness: SHARPNESSES.at(best) ?? 1, surprise: surprises.data[best] };
}

/** Raises each row of probabilities to a power, and normalises it. */
export function sharpened(probabilities: Matrix, power: number): Promise<Matrix> {
  return mapTiles(probabilities, probabilities.columns, (tile) =>
    tf.softmax(tf.mul(tf.log(tf.add(tile, 1e-30)), power)),
  );
}

/**
 * For each class, the log of how much commoner it is among weighted rows than a classifier expects, by expectation
 * maximisation (Saerens et al. 2002). `expected` are its mean probabilities on rows like those that it learned from.
 */
export async function shareShifts(
  probabilities: Matrix,
  weights: Float32Array,
  expected: Float32Array,
): Promise<Float32Array> {
  const { data } = await evaluate(() => {
    const [byRow, masses, usual] = [
      toTensor(probabilities),
      tf.expandDims(weights, 1),
      tf.expandDims(expected, 1),
    ];
    const byClass = tf.transpose(byRow);
    let factors = tf.onesLike(usual);
    for (let round = 0; round < SHARE_ROUNDS; round++) {
      const parts = tf.div(masses, tf.add(tf.matMul(byRow, factors), 1e-30));
      // As many imagined items as there are classes keep a share from dying out.
      const counts = tf.add(tf.mul(factors, tf.matMul(byClass, parts)), tf.mul(usual, expected.length));
      factors = tf.div(counts, tf.mul(tf.sum(counts), usual));
    }
    return tf.log(factors);
  });
  return data;
}
