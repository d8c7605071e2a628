import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { dot, movedCentres, perRow, type Matrix } from '../../compute/matrix';
import { mapTiles, toTensor } from '../../compute/tensors';

/** How near each row is to each centre, perhaps transformed a tile at a time. A row's nearest has its highest score. */
export function nearnessTo(
  rows: Matrix,
  centres: Matrix,
  columns = centres.rows,
  transform = (scores: tf.Tensor) => scores,
): Promise<Matrix> {
  const offsets = perRow(centres, (centre) => dot(centre, centre) / 2);
  return mapTiles(rows, columns, (tile) =>
    transform(tf.sub(tf.matMul(tile, tf.transpose(toTensor(centres))), offsets)),
  );
}

export async function nearestCentres(rows: Matrix, centres: Matrix): Promise<Int32Array> {
  return Int32Array.from((await nearnessTo(rows, centres, 1, (scores) => tf.argMax(scores, 1))).data);
}

/** Moves the centres for some rounds of Lloyd's algorithm. */
export async function kMeans(
  rows: Matrix,
  centres: Matrix,
  { rounds, weights, advance }: { rounds: number; weights?: Float32Array; advance?: Advance },
): Promise<Matrix> {
  for (let round = 0; round < rounds; round++) {
    centres = movedCentres(centres, rows, await nearestCentres(rows, centres), weights);
    await advance?.();
  }
  return centres;
}
