import * as tf from '@tensorflow/tfjs';
import { median, quantile, sum } from 'd3-array';
import type { Advance } from '../../common/control/work';
import {
  asColumn,
  columnMeans,
  directionsOf,
  dot,
  fromRows,
  perRow,
  sliceRows,
  type Matrix,
} from '../../compute/matrix';
import { sampleOf, shuffled, type Random } from '../../compute/random';
import { toTensor } from '../../compute/tensors';
import { gaussianOf, mapCosines, nearestAmong, pairDistances } from './directions';

const LANDMARKS = 1500;
const LANDMARKS_FOR_SCALE = 300;
/** A high one, since most pairs may lie within one crowd. */
const SCALE_QUANTILE = 0.9;
const LEAST_SCALE = 1e-5;
const CORE_ROUNDS = 4;

/** Each row's distance from the middle of the tightest half of the rows. It shows a crowd that is too loose to be dense. */
export async function distancesFromCore(features: Matrix, random: Random): Promise<Float32Array> {
  const origin = new Float32Array(features.columns);
  const sample = directionsOf(features, origin, sampleOf(features.rows, LANDMARKS, random));
  let middle = columnMeans(sample);
  for (let round = 1; round < CORE_ROUNDS; round++) {
    const nearness = perRow(sample, (row) => dot(row, middle));
    const bar = median(nearness) ?? 0;
    middle = columnMeans(
      sample,
      nearness.map((near) => Number(near >= bar)),
    );
  }
  return (await nearestAmong(features, origin, directionsOf(fromRows([middle]), origin))).distances;
}

/** A sample in a random order. It is not centred: a mean that lies in a crowd would spread the crowd over the whole sphere. */
export function landmarksOf(features: Matrix, random: Random): { rows: number[]; directions: Matrix } {
  const rows = shuffled(sampleOf(features.rows, LANDMARKS, random), random);
  return { rows, directions: directionsOf(features, new Float32Array(features.columns), rows) };
}

/** How far apart unrelated ones are. */
export async function scaleAmong(landmarks: Matrix): Promise<number> {
  const distances = await pairDistances(sliceRows(landmarks, 0, LANDMARKS_FOR_SCALE));
  return Math.max(LEAST_SCALE, quantile(distances.data, SCALE_QUANTILE) ?? 0);
}

/** For each row, about what share of the directions `others` is like it. */
export async function densitiesUnder(
  features: Matrix,
  others: Matrix,
  width: number,
  {
    weights = new Float32Array(others.rows).fill(1),
    advance,
  }: { weights?: Float32Array; advance?: Advance } = {},
): Promise<Float32Array> {
  const [centre, total] = [new Float32Array(features.columns), sum(weights)];
  const shares = asColumn(weights.map((weight) => weight / total));
  const density = (cosines: tf.Tensor): tf.Tensor => tf.matMul(gaussianOf(cosines, width), toTensor(shares));
  return (await mapCosines({ features, centre, others }, 1, density, advance)).data;
}
