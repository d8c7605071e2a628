import * as tf from '@tensorflow/tfjs';
import { takeRows, type Matrix } from '../../compute/matrix';
import { crossProduct, evaluate, mapTiles, toTensor } from '../../compute/tensors';
import { distributionsOf, type Examples } from '../examples/examples';
import { normalised } from '../geometry/normalisation';
import type { Classifier } from './classifier';
import { logitsOf, withIntercept } from './softmax-regression';

const STEP_SIZE = 0.05;

export interface TaylorStepper {
  /** To first order, how much a gradient step on each row would raise the likelihood of the validation labels. */
  gains(): Promise<Float32Array>;
  stepOn(rows: number[]): Promise<void>;
}

/** `errors` has, for each row of the features, its guessed label less the classifier's probabilities. */
export async function taylorStepper(
  classifier: Classifier,
  features: Matrix,
  errors: Matrix,
  validation: Examples,
): Promise<TaylorStepper> {
  const inputs = await mapTiles(features, features.columns, (tile) => normalised(classifier, tile));
  let { weights } = classifier;
  return {
    async gains() {
      const ascent = await evaluate(() => {
        const rows = normalised(classifier, toTensor(validation.features));
        const misfit = tf.sub(toTensor(distributionsOf(validation)), tf.softmax(logitsOf(weights, rows)));
        return tf.transpose(crossProduct(misfit, withIntercept(rows)));
      });
      const { data: gains } = await mapTiles(inputs, 1, (tile, sameRowsOf) =>
        tf.mul(tf.sum(tf.mul(logitsOf(ascent, tile), sameRowsOf(errors)), 1), STEP_SIZE),
      );
      return gains;
    },
    async stepOn(rows) {
      weights = await evaluate(() => {
        const step = crossProduct(
          withIntercept(toTensor(takeRows(inputs, rows))),
          toTensor(takeRows(errors, rows)),
        );
        return tf.add(toTensor(weights), tf.mul(step, STEP_SIZE));
      });
    },
  };
}
