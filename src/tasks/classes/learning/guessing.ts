import * as tf from '@tensorflow/tfjs';
import { max, mean, sum } from 'd3-array';
import { columnMeans, perRow, takeRows, valuesAt, type Matrix } from '../../../main/compute/matrix';
import { mapTiles } from '../../../main/compute/tensors';
import { strataOf } from '../../../main/learning/examples/examples';
import { shareShifts } from '../../../main/learning/heads/calibration';
import { rankClasses } from '../../../main/learning/heads/guesses';
import type { Head } from '../../../main/learning/heads/head';
import { mapScores } from '../../../main/learning/heads/kernel-classifier';
import type { KernelModel } from '../../../main/learning/heads/kernel-model';

const LEAST_SHARE = 1e-9;
const LEAST_CHANCE = 1e-6;

/** The part of the head that steers a selection and the survey. */
export function guesserOf(
  model: KernelModel,
  calibrated: () => Promise<number>,
): Pick<Head, 'guess' | 'guessExamples'> & { skill(): Promise<number> } {
  const { classifier, checked, sample } = model;
  const sharpness = async (): Promise<number> => Math.max(1, await calibrated());

  async function chancesOf(scores: Matrix): Promise<Matrix> {
    const factor = await sharpness();
    return mapTiles(scores, scores.columns, (tile) => tf.softmax(tf.mul(tile, factor)));
  }

  return {
    /** Corrected for the class shares that the pool shows. */
    async guess({ features, weights, sample: rows }, advance) {
      const expected = columnMeans(await chancesOf(await model.leftOut(sample.rows)));
      const shifts = await shareShifts(
        await chancesOf(await mapScores(classifier, takeRows(features, rows))),
        valuesAt(weights, rows),
        expected.map((share) => share + LEAST_SHARE),
      );
      const factor = await sharpness();
      const transform = (scores: tf.Tensor): tf.Tensor => {
        const logits = tf.add(tf.mul(scores, factor), shifts);
        const { values, indices } = tf.topk(logits, 2);
        return tf.concat([tf.cast(indices, 'float32'), tf.sub(values, tf.logSumExp(logits, 1, true))], 1);
      };
      const best = await mapScores(classifier, features, { columns: 4, transform, advance });
      const column = (place: number): Float32Array => perRow(best, (row) => row[place]);
      return {
        classes: [Int32Array.from(column(0)), Int32Array.from(column(1))],
        chances: [column(2).map(Math.exp), column(3).map(Math.exp)],
        sizes: new Uint8Array(features.rows).fill(1),
        margins: perRow(best, (row) => (row[2] - row[3]) / factor),
      };
    },

    async guessExamples(rows) {
      const chances = await chancesOf(await model.leftOut(rows));
      const suspicions = perRow(chances, (own, place) => {
        const [label] = checked.targets[rows[place]];
        return Math.log10(((max(own.with(label, 0)) ?? 0) + LEAST_CHANCE) / (own[label] + LEAST_CHANCE));
      });
      return { ...rankClasses(chances, 2), suspicions };
    },

    /** Classes count equally, and get no credit for being common. One with a single example cannot be judged. */
    async skill() {
      const [{ shares }, { targets }] = [classifier, sample];
      const beaten = perRow(await model.leftOut(sample.rows), (values, row) => {
        const [label] = targets[row];
        const own = values[label] - shares[label];
        return sum(values, (score, k) => Number(score - shares[k] > own)) / (shares.length - 1);
      });
      const judged = strataOf(targets).filter(
        ([row]) => shares[targets[row][0]] * checked.targets.length > 1.5,
      );
      return 1 - 2 * (mean(judged, (rows) => mean(rows, (row) => beaten[row])) ?? 0);
    },
  };
}
