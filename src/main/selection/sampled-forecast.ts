import { chunksOf } from '../common/collections/chunks';
import { directionsOf, rowOf, takeRows } from '../compute/matrix';
import { permutation, sampleOf, seeded } from '../compute/random';
import { gaussianSimilarities } from '../learning/geometry/directions';
import { gaussian } from './coverage/coverage';
import { spaceOf } from './coverage/space';
import type { Scored, Selection } from './strategy';

const SAMPLE_SIZE = 2000;
const PICKS_AT_ONCE = 1024;

/** For a strategy that forecasts nothing: how well each prefix of its ranking covers a sample of the pool. */
export async function withSampledForecasts<Picked extends Scored>(
  picks: Picked[],
  selection: Selection,
): Promise<Picked[]> {
  const { pool, seed, work } = selection;
  if (picks.length === 0) return picks;
  const features = await pool.features();
  const sample = takeRows(features, sampleOf(pool.size, SAMPLE_SIZE, seeded(seed, 'forecast sample')));
  const { centre, gaps, width } = await spaceOf({
    ...selection,
    pool: { size: sample.rows, features: () => Promise.resolve(sample) },
  });
  const others = directionsOf(sample, centre);
  const advance = work.stage('Measuring coverage', 2 * picks.length);

  async function curveOf(order: number[]): Promise<number[]> {
    const covers = gaps.map(gaussian(width));
    const curve: number[] = [];
    for (const items of chunksOf(order, PICKS_AT_ONCE)) {
      const similarities = await gaussianSimilarities(
        { features: takeRows(features, items), centre, others },
        width,
        advance,
      );
      items.forEach((_, place) => curve.push(raise(covers, rowOf(similarities, place))));
    }
    return curve;
  }

  const ranked = await curveOf(picks.map(({ index }) => index));
  const random = await curveOf(permutation(pool.size, seeded(seed, 'forecast')).slice(0, picks.length));
  return picks.map((pick, place) => ({
    ...pick,
    forecast: { utility: ranked[place], randomUtility: random[place], extrapolated: false },
  }));
}

/** Returns the covers' new mean. */
function raise(covers: Float32Array, similarities: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < covers.length; i++) sum += covers[i] = Math.max(covers[i], similarities[i]);
  return sum / covers.length;
}
