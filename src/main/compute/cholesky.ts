import * as tf from '@tensorflow/tfjs';
import { smallInverseCholesky } from './decompositions';
import type { Matrix } from './matrix';
import { evaluate, toTensor } from './tensors';

/** Below this, a product is not worth sending to the back end. */
const LARGEST_BLOCK = 48;

/**
 * L⁻¹, where L·Lᵀ = a + ridge·I and `a` is positive semidefinite. It halves the matrix until the blocks are small,
 * so that nearly all the work is products. In float32, the ridge must be a millionth of the largest eigenvalue or more.
 */
export async function inverseCholesky(a: Matrix, ridge: number): Promise<Matrix> {
  const size = a.rows;
  if (size <= LARGEST_BLOCK) return smallInverseCholesky(a, ridge);
  const half = size >> 1;
  const block = (row: number, column: number): tf.Tensor =>
    tf.slice(toTensor(a), [row, column], [row ? size - half : half, column ? size - half : half]);

  const first = await inverseCholesky(await evaluate(() => block(0, 0)), ridge);
  const below = await evaluate(() => tf.matMul(block(half, 0), tf.transpose(toTensor(first))));
  const rest = await evaluate(() =>
    tf.sub(block(half, half), tf.matMul(toTensor(below), tf.transpose(toTensor(below)))),
  );
  const second = await inverseCholesky(rest, ridge);
  return evaluate(() => {
    const corner = tf.neg(tf.matMul(toTensor(second), tf.matMul(toTensor(below), toTensor(first))));
    const top = tf.concat([toTensor(first), tf.zeros([half, size - half])], 1);
    return tf.concat([top, tf.concat([corner, toTensor(second)], 1)]);
  });
}
