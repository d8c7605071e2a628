// How plausible it is that an image is of another class than the model's guess.
import * as tf from '@tensorflow/tfjs';
import { groups, range } from 'd3-array';
import { addTo, directionsOf, dot, perRow, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { mapTiles } from '../../compute/tensors';
import type { Examples } from '../examples/examples';
import { mapCosines } from '../geometry/directions';
import { mapScores } from './kernel-classifier';
import type { Predictor } from './predictor';

/** By plain scores, which make the fewest mistakes. */
interface Guesses {
  classes: Int32Array;
  /** By how much it outscores the next, which is little far from every example. */
  margins: Float32Array;
  /** The chance that it is right. */
  confidences: Float32Array;
}

export type Judgement = Guesses & { plausibilities: Matrix };

/**
 * A class's plausibility is its score and the image's cosine to its mean, less the margin of the guess. The lower scores
 * alone are mostly noise, and would make a class of a few odd examples plausible everywhere.
 */
export async function judge(predictor: Predictor, means: Matrix, features: Matrix): Promise<Judgement> {
  const scores = await mapScores(predictor, features);
  const guesses = await guessesBy(predictor, scores);
  const cosines = await mapCosines(
    { features, centre: predictor.centre, others: means },
    means.rows,
    (all) => all,
  );
  const data = cosines.data.map(
    (cosine, cell) => scores.data[cell] + cosine - guesses.margins[Math.floor(cell / means.rows)],
  );
  return { ...guesses, plausibilities: { ...cosines, data } };
}

/** The direction of each class's mean. */
export function classMeans({ features, classes, classCount }: Examples, centre: Float32Array): Matrix {
  return directionsOf(
    sumsByClass(directionsOf(features, centre), classes, classCount),
    new Float32Array(centre.length),
  );
}

/** For each example that is left out with its group: the guess's margin, and its own class's plausibility unless that is the guess. */
export type Misses = Record<'margins' | 'plausibilities', Float32Array>;

export async function leftOutMisses(
  predictor: Predictor,
  { features, classes, classCount }: Examples,
  leftOut: { groups: Int32Array; scores: Matrix },
): Promise<Misses> {
  const guesses = await guessesBy(predictor, leftOut.scores);
  const directions = directionsOf(features, predictor.centre);
  const sums = sumsByClass(directions, classes, classCount);
  const plausibilities = new Float32Array(classes.length).fill(Infinity);
  for (const [, rows] of groups(range(classes.length), (row) => `${leftOut.groups[row]} ${classes[row]}`)) {
    const others = rowOf(sums, classes[rows[0]]).slice();
    for (const row of rows) rowOf(directions, row).forEach((value, i) => (others[i] -= value));
    // Rounding leaves a trace of a class that has no others.
    const length = Math.max(1e-2, Math.sqrt(dot(others, others)));
    for (const row of rows.filter((own) => guesses.classes[own] !== classes[own]))
      plausibilities[row] =
        rowOf(leftOut.scores, row)[classes[row]] +
        dot(rowOf(directions, row), others) / length -
        guesses.margins[row];
  }
  return { margins: guesses.margins, plausibilities };
}

function sumsByClass(rows: Matrix, classes: Int32Array, classCount: number): Matrix {
  const sums = zeros(classCount, rows.columns);
  classes.forEach((label, row) => addTo(rowOf(sums, label), rowOf(rows, row)));
  return sums;
}

async function guessesBy({ sharpness }: Predictor, scores: Matrix): Promise<Guesses> {
  const best = await mapTiles(scores, 5, (tile) => {
    const { values, indices } = tf.topk(tile, 2);
    const confidence = tf.max(tf.softmax(tf.mul(tile, sharpness)), 1, true);
    return tf.concat([tf.cast(indices, 'float32'), values, confidence], 1);
  });
  return {
    classes: Int32Array.from(perRow(best, (row) => row[0])),
    margins: perRow(best, (row) => row[2] - row[3]),
    confidences: perRow(best, (row) => row[4]),
  };
}
