import * as tf from '@tensorflow/tfjs';
import { median, quantile } from 'd3-array';
import type { Advance } from '../../common/control/work';
import {
  columnMeans,
  directionsOf,
  dot,
  fromRows,
  perRow,
  sliceRows,
  type Matrix,
} from '../../compute/matrix';
import { sampleOf, shuffled, type Random } from '../../compute/random';
import { gaussianOf, mapCosines, nearestAmong, pairDistances } from './directions';

const LANDMARKS = 1500;
const LANDMARKS_FOR_SCALE = 300;
/** A high one, since most pairs may lie within one crowd. */
const SCALE_QUANTILE = 0.9;
const WIDTH_IN_SCALES = 1 / 8;
const NARROWEST = 1e-6;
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

/**
 * For each row, about what share of all rows is much like it. They are not centred: a mean that lies in a
 * crowd would spread the crowd over the whole sphere.
 */
export async function crowdShares(
  features: Matrix,
  random: Random,
  advance?: Advance,
): Promise<Float32Array> {
  const centre = new Float32Array(features.columns);
  const others = directionsOf(features, centre, shuffled(sampleOf(features.rows, LANDMARKS, random), random));
  const distances = await pairDistances(sliceRows(others, 0, LANDMARKS_FOR_SCALE));
  const width = Math.max(NARROWEST, WIDTH_IN_SCALES * (quantile(distances.data, SCALE_QUANTILE) ?? 0));
  const share = (cosines: tf.Tensor): tf.Tensor => tf.mean(gaussianOf(cosines, width), 1);
  return (await mapCosines({ features, centre, others }, 1, share, advance)).data;
}
