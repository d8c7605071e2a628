import * as tf from '@tensorflow/tfjs';
import { toTensor } from '../../compute/tensors';
import { oneHot, type Examples } from './examples';

/**
 * For each model, the share of examples whose class is among its `topK` best. The logits have a row for each
 * example, with the models side by side.
 */
export function accuracies(logits: tf.Tensor, { classes, classCount }: Examples, topK: number): tf.Tensor {
  const scores = tf.reshape(logits, [classes.length, -1, classCount]);
  const truth = tf.expandDims(toTensor(oneHot(classes, classCount)), 1);
  const place = tf.sum(
    tf.cast(tf.greaterEqual(scores, tf.sum(tf.mul(scores, truth), 2, true)), 'float32'),
    2,
  );
  return tf.mean(tf.cast(tf.lessEqual(place, topK), 'float32'), 0);
}
