import { least, range, sum } from 'd3-array';
import { perRow, rowOf, type Matrix } from '../compute/matrix';

/** From ¼ to 40. */
const SHARPNESSES = range(31).map((step) => 0.25 * 160 ** (step / 30));
const SHARE_ROUNDS = 30;

/** Temperature scaling (Guo et al. 2017): the factor on held-out logits under which their classes are likeliest. */
export function bestSharpness(logits: Matrix, classes: Int32Array): number {
  const surprise = (sharpness: number): number =>
    sum(
      perRow(logits, (row, place) =>
        Math.log(sum(row, (logit) => Math.exp(sharpness * (logit - row[classes[place]])))),
      ),
    );
  return least(SHARPNESSES, surprise) ?? 1;
}

/** Raises each row of probabilities to a power, multiplies it by the classes' factors, and normalises it. */
export function reweighed(
  probabilities: Matrix,
  { power = 1, factors }: { power?: number; factors?: number[] },
): Matrix {
  const result = { ...probabilities, data: probabilities.data.slice() };
  for (let row = 0; row < result.rows; row++) {
    const values = rowOf(result, row);
    let total = 0;
    for (let k = 0; k < values.length; k++) total += values[k] = values[k] ** power * (factors?.[k] ?? 1);
    for (let k = 0; k < values.length; k++) values[k] /= total;
  }
  return result;
}

/** What moves a classifier's probabilities from the shares that it learned to others. It knows nothing of a class it never saw. */
export function shareFactors(shares: number[], trainedShares: ArrayLike<number>): number[] {
  return shares.map((share, k) => (trainedShares[k] > 0 ? share / trainedShares[k] : 0));
}

/**
 * The class shares among weighted rows, by expectation maximisation (Saerens et al. 2002).
 * `trainedShares` are those that the classifier learned from.
 */
export function estimateShares(
  probabilities: Matrix,
  weights: Float32Array,
  trainedShares: number[],
): number[] {
  let shares = trainedShares;
  for (let round = 0; round < SHARE_ROUNDS; round++) {
    const corrected = reweighed(probabilities, { factors: shareFactors(shares, trainedShares) });
    // One imagined item of each class keeps a share from dying out.
    const counts = shares.map(
      (_, k) => 1 + sum(weights, (weight, row) => weight * corrected.data[row * shares.length + k]),
    );
    const total = sum(counts);
    shares = counts.map((count) => count / total);
  }
  return shares;
}
