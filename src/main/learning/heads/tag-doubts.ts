import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { mapScores, type KernelClassifier } from './kernel-classifier';

/** For each row, the sum over the tags of the square of their variance there, each times its weight. */
export async function tagDoubts(
  model: KernelClassifier,
  features: Matrix,
  weights: Float32Array,
  advance?: Advance,
): Promise<Float32Array> {
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const chances = tf.clipByValue(scores, 0, 1);
    return tf.sum(tf.mul(tf.square(tf.mul(chances, tf.sub(1, chances))), weights), 1);
  };
  return (await mapScores(model, features, { columns: 1, transform, advance })).data;
}
