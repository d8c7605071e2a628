// Killamsetty et al. 2021, "GLISTER: Generalization based Data Subset Selection for Efficient and Robust Learning".
import * as tf from '@tensorflow/tfjs';
import { maxIndex, range, sort } from 'd3-array';
import { perRow, takeRows, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { crossProduct, evaluate, mapTiles, toTensor } from '../../compute/tensors';
import { fitClassifier, type Classifier } from '../../learning/classifier';
import { oneHot, takeExamples, type Examples } from '../../learning/examples';
import { inFrame } from '../../learning/frame';
import { logitsOf, withIntercept } from '../../learning/softmax-regression';
import { splitByClass } from '../../learning/split';
import { examplesOf, poolProbabilities, requireTwoClasses } from '../labels';
import type { Pick, Strategy } from '../strategy';

const STEP_SIZE = 0.05;
/** The gains are estimated again after this many picks, or this share of those so far. */
const ROUND = { picks: 10, share: 0.05 };

/** Greedy on how much a gradient step on an item's likeliest label would raise the likelihood of held-out labels. */
export const glister: Strategy = {
  async prepare(selection) {
    const { labeled, pool, seed, work } = selection;
    requireTwoClasses(labeled, 'GLISTER');
    const examples = await examplesOf(labeled);
    const { train, validation } = splitByClass(labeled.classes, Infinity, seeded(seed, 'split'));
    const classifier = await fitClassifier(
      takeExamples(examples, train),
      work.stage('Training a classifier'),
    );
    const probabilities = await poolProbabilities(selection, classifier);
    const guesses = oneHot(
      perRow(probabilities, (row) => maxIndex(row)),
      labeled.classCount,
    );
    const errors = { ...guesses, data: guesses.data.map((guess, i) => guess - probabilities.data[i]) };
    return byTaylorGain(classifier, await pool.features(), errors, takeExamples(examples, validation));
  },
};

async function* byTaylorGain(
  classifier: Classifier,
  features: Matrix,
  errors: Matrix,
  validation: Examples,
): AsyncGenerator<Pick> {
  const inputs = await mapTiles(features, features.columns, (tile) => inFrame(classifier, tile));
  let { weights } = classifier;
  for (let left = range(features.rows); left.length > 0;) {
    const ascent = await evaluate(() => {
      const rows = inFrame(classifier, toTensor(validation.features));
      const misfit = tf.sub(
        toTensor(oneHot(validation.classes, validation.classCount)),
        tf.softmax(logitsOf(weights, rows)),
      );
      return tf.transpose(crossProduct(misfit, withIntercept(rows)));
    });
    const { data: gains } = await mapTiles(inputs, 1, (tile, sameRowsOf) =>
      tf.mul(tf.sum(tf.mul(logitsOf(ascent, tile), sameRowsOf(errors)), 1), STEP_SIZE),
    );
    left = sort(left, (item) => -gains[item]);
    const round = left.splice(0, Math.max(ROUND.picks, ROUND.share * (features.rows - left.length)));
    yield* round.map((index) => ({ index, gain: gains[index] }));

    weights = await evaluate(() => {
      const step = crossProduct(
        withIntercept(toTensor(takeRows(inputs, round))),
        toTensor(takeRows(errors, round)),
      );
      return tf.add(toTensor(weights), tf.mul(step, STEP_SIZE));
    });
  }
}
