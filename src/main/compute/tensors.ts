import * as tf from '@tensorflow/tfjs';
import { sliceRows, zeros, type Matrix } from './matrix';

const ROWS_PER_TILE = 2048;

export function toTensor({ data, rows, columns }: Matrix): tf.Tensor2D {
  return tf.tensor2d(data, [rows, columns]);
}

/** Runs a computation, frees its tensors and returns its values. */
export async function evaluate(compute: () => tf.Tensor): Promise<Matrix> {
  const result = tf.tidy(compute);
  try {
    const rows = result.shape.at(0) ?? 1;
    return { rows, columns: result.size / rows, data: await result.data<'float32'>() };
  } finally {
    result.dispose();
  }
}

/** Lends tensors to asynchronous work, which `tf.tidy` cannot span, and frees them however it ends. */
export async function withTensors<Tensors extends tf.TensorContainer, Result>(
  make: () => Tensors,
  use: (tensors: Tensors) => Promise<Result>,
): Promise<Result> {
  const tensors = tf.tidy(make);
  try {
    return await use(tensors);
  } finally {
    tf.dispose(tensors);
  }
}

/**
 * Transforms a matrix a tile of rows at a time, so that the device never holds all of it.
 * `sameRowsOf` gives the matching tile of another matrix.
 */
export async function mapTiles(
  matrix: Matrix,
  columns: number,
  transform: (tile: tf.Tensor2D, sameRowsOf: (other: Matrix) => tf.Tensor2D) => tf.Tensor,
  advance?: (rows: number) => Promise<void>,
): Promise<Matrix> {
  const result = zeros(matrix.rows, columns);
  for (let start = 0; start < matrix.rows; start += ROWS_PER_TILE) {
    const tileOf = (whole: Matrix): tf.Tensor2D => toTensor(sliceRows(whole, start, ROWS_PER_TILE));
    const tile = await evaluate(() => transform(tileOf(matrix), tileOf));
    result.data.set(tile.data, start * columns);
    await advance?.(tile.rows);
  }
  return result;
}

/** aᵀb. The transpose is explicit because `matMul`'s flags make wasm ten times slower. */
export function crossProduct(a: tf.Tensor, b: tf.Tensor): tf.Tensor2D {
  return tf.matMul<tf.Tensor2D>(tf.transpose(a), b);
}
