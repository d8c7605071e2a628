import { sum } from 'd3-array';
import FlatQueue from 'flatqueue';
import { keyOf } from '../../../common/digest';
import { type Matrix, perRow, dot } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import type { Ridge } from '../../../learning/linear/ridge';
import type { Database } from '../../../store/database';
import { recordedExtractor } from '../../../store/settings';
import { poolFolders, poolSources, countItemsIn } from '../../../store/sources';

/** Part of the cache's key. Raise it when the same items would give another map. */
const VERSION = 1;
export const WORD_MAP = 'word map';

/** From the direction of an image's features, seen from `origin`, to SigLIP's direction for it. */
export interface WordMap extends Ridge {
  origin: Float32Array;
}

/** A few more images are not worth the minutes that a new map takes. Another folder is, and so is a pool of twice the size. */
export function wordMapKey(db: Database): string {
  return keyOf(
    VERSION,
    recordedExtractor(db),
    poolFolders(db),
    Math.round(Math.log2(sum(poolSources(db), (source) => countItemsIn(db, source)))),
  );
}

/** Each row's estimated score. The map is folded into the words, so a row costs one product. */
export function estimateScores(
  { origin, centre, coefficients, means }: WordMap,
  features: Matrix,
  direction: Float32Array,
): Float32Array {
  const weights = perRow(coefficients, (row) => dot(row, direction));
  const offset = dot(means, direction) - dot(centre, weights);
  const { rows, columns, data } = features;
  const scores = new Float32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let [product, energy] = [0, 0];
    for (let column = 0; column < columns; column++, at++) {
      const value = data[at] - origin[column];
      product += value * weights[column];
      energy += value * value;
    }
    scores[row] = offset + product / (Math.sqrt(energy) || 1);
  }
  return scores;
}

/** The rows of the highest scores, the best first, with each picture once. */
export function bestRows(
  scores: Float32Array,
  items: Item[],
  length: number,
  isWanted: (item: Item) => boolean = () => true,
): number[] {
  const queue = new FlatQueue<number>();
  items.forEach((item, row) => isWanted(item) && queue.push(row, -scores[row]));
  const best = new Map<string, number>();
  for (let row = queue.pop(); row !== undefined && best.size < length; row = queue.pop())
    if (!best.has(items[row].hash)) best.set(items[row].hash, row);
  return [...best.values()];
}
