// Ash et al. 2020, "Deep Batch Active Learning by Diverse, Uncertain Gradient Lower Bounds".
import { maxIndex } from 'd3-array';
import FlatQueue from 'flatqueue';
import { dot, perRow, rowOf, squaredDistance } from '../../compute/matrix';
import { seeded, type Random } from '../../compute/random';
import { classifierOf, poolProbabilities, requireOneClassEach } from '../labels';
import { NearestPick } from '../nearest-pick';
import type { Scored, Strategy } from '../strategy';

/** k-means++ seeding on the gradients that the items' likeliest labels would give the classifier. */
export const badge: Strategy = async (selection) => {
  requireOneClassEach(selection.labeled, 'BADGE');
  const { mean } = await classifierOf(selection);
  const features = await selection.pool.features();
  const errors = await poolProbabilities(selection);
  for (let item = 0; item < errors.rows; item++) rowOf(errors, item)[maxIndex(rowOf(errors, item))] -= 1;

  // A gradient is the outer product of an item's errors and its centred features, so it is never formed.
  const energies = perRow(features, (row) => squaredDistance(row, mean));
  const sizes = perRow(errors, (row, item) => dot(row, row) * energies[item]);

  const between = (a: number, b: number, enough: number): number => {
    const alike = dot(rowOf(errors, a), rowOf(errors, b));
    // Most pairs err on different classes, which settles it without their features.
    const least = sizes[a] + sizes[b] - 2 * Math.abs(alike) * Math.sqrt(energies[a] * energies[b]);
    if (least > enough) return least;
    const doubledProduct =
      energies[a] + energies[b] - squaredDistance(rowOf(features, a), rowOf(features, b));
    return Math.max(0, sizes[a] + sizes[b] - alike * doubledProduct);
  };
  const first = maxIndex(sizes);
  const nearest = new NearestPick(
    sizes.map((_, item) => between(item, first, Infinity)),
    between,
  );
  return drawByDistance(
    nearest,
    { index: first, gain: Math.sqrt(sizes[first]) },
    seeded(selection.seed, 'badge'),
  );
};

/**
 * Draws each next item with a chance in proportion to its squared distance. Every item has a clock that rings
 * at the rate of its bound, and a ring counts with the chance of distance over bound (Lewis, Shedler 1979).
 */
function* drawByDistance(nearest: NearestPick, first: Scored, random: Random): Generator<Scored> {
  yield first;
  const clocks = new FlatQueue<number>();
  const wind = (item: number, now: number): void =>
    clocks.push(
      item,
      now + (nearest.bounds[item] > 0 ? -Math.log(1 - random()) / nearest.bounds[item] : Infinity),
    );
  nearest.bounds.forEach((_, item) => item !== first.index && wind(item, 0));

  for (let now = clocks.peekValue(); now !== undefined; now = clocks.peekValue()) {
    const item = clocks.pop() as number;
    const needed = random() * nearest.bounds[item];
    const distance = nearest.refresh(item, needed);
    if (distance < needed) {
      wind(item, now);
    } else {
      nearest.add(item);
      yield { index: item, gain: Math.sqrt(distance) };
    }
  }
}
