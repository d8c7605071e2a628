import * as tf from '@tensorflow/tfjs';
import { mean } from 'd3-array';
import { columnMeans, perRow, squaredDistance, type Matrix } from '../../compute/matrix';

/** An origin and a unit for features. Working in it makes later settings unit-free. */
export interface Normalisation {
  mean: Float32Array;
  /** The root mean squared norm of the centred rows. */
  scale: number;
}

export function normalisationOf(features: Matrix): Normalisation {
  const centre = columnMeans(features);
  const energy = mean(perRow(features, (row) => squaredDistance(row, centre))) ?? 0;
  return { mean: centre, scale: Math.sqrt(energy) || 1 };
}

export function normalised({ mean, scale }: Normalisation, features: tf.Tensor): tf.Tensor2D {
  return tf.div(tf.sub(features, mean), scale);
}
