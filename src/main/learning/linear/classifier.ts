import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { perRow, type Matrix } from '../../compute/matrix';
import { mapTiles } from '../../compute/tensors';
import { distributionsOf, type Examples } from '../examples/examples';
import { normalisationOf, normalised, type Normalisation } from '../geometry/normalisation';
import { fitSoftmax, logitsOf } from './softmax-regression';

/** A softmax regression on features as they are. */
export interface Classifier extends Normalisation {
  weights: Matrix;
}

export async function fitClassifier(examples: Examples, advance?: Advance): Promise<Classifier> {
  const { features } = examples;
  const normalisation = normalisationOf(features);
  const inputs = await mapTiles(features, features.columns, (tile) => normalised(normalisation, tile));
  return { ...normalisation, weights: await fitSoftmax(inputs, distributionsOf(examples), { advance }) };
}

/** A row of class probabilities for each row of features. */
export function classify(classifier: Classifier, features: Matrix, advance?: Advance): Promise<Matrix> {
  const { weights } = classifier;
  return mapTiles(
    features,
    weights.columns,
    (tile) => tf.softmax(logitsOf(weights, normalised(classifier, tile))),
    advance,
  );
}

/** The gap between each row's two likeliest classes: 0 for a toss-up, 1 for certainty. */
export function marginsOf(probabilities: Matrix): Float32Array {
  return perRow(probabilities, (row) => {
    let [first, second] = [-Infinity, -Infinity];
    for (const value of row) {
      second = Math.max(second, Math.min(first, value));
      first = Math.max(first, value);
    }
    return row.length > 1 ? first - second : first;
  });
}
