// What is unlike every label may be a new class or junk, and only a label can tell. So a batch gets enough to find out.
import { min, quantile, range } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import { addTo, columnMeans, directionsOf, dot, perRow, takeRows, type Matrix } from '../../compute/matrix';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { leastSquaredDistances, squaredDistances } from '../../learning/geometry/squared-distances';

/** Those that are `remote` are farther from the labels than one class ever is from the others. */
export type Strangers = Record<'alike' | 'remote', number[]>;

/** Against quantiles of the squared distance from a label to the nearest of another class. */
const ALIKE = { quantile: 0.6, cosine: 0.3 };
const REMOTE = { quantile: 0.9, times: 1.2 };
const LIKELY = 0.5;
const ROWS_AT_ONCE = 8192;

/**
 * Among the items that are likely of no known class. Those that are `alike` all lie to one side of the labels, as junk
 * does, where many new classes lie all around them. `sample` has the labels to compare with. Junk often differs in its length too, so distances are Euclidean.
 */
export async function findStrangers(
  pool: Matrix,
  novelty: Float32Array,
  all: Examples,
  sample: number[],
): Promise<Strangers> {
  const { features, targets } = takeExamples(all, sample);
  const [novel, centre] = [range(pool.rows).filter((item) => novelty[item] > LIKELY), columnMeans(features)];
  if (novel.length === 0) return { alike: [], remote: [] };
  const toOtherClasses = perRow(
    await squaredDistances(features, features),
    (distances, row) =>
      min(distances, (own, other) => (targets[other][0] === targets[row][0] ? undefined : own)) ?? Infinity,
  );
  const gaps = new Float32Array(pool.rows);
  for (const items of chunksOf(novel, ROWS_AT_ONCE)) {
    const least = await leastSquaredDistances(takeRows(pool, items), features);
    items.forEach((item, place) => (gaps[item] = least[place]));
  }

  const [near, far] = [ALIKE, REMOTE].map((bar) => quantile(toOtherClasses, bar.quantile) ?? Infinity);
  const apart = novel.filter((item) => gaps[item] > near);
  const directionOf = (item: number): Float32Array => directionsOf(pool, centre, [item]).data;
  const side = new Float32Array(pool.columns);
  for (const item of apart) addTo(side, directionOf(item));
  const least = ALIKE.cosine * Math.sqrt(dot(side, side));
  const isRemote = (item: number): boolean => gaps[item] > REMOTE.times * far;
  return {
    alike: apart.filter((item) => !isRemote(item) && dot(directionOf(item), side) > least),
    remote: apart.filter(isRemote),
  };
}
