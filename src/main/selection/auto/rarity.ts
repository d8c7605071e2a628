// The weights of `--aim rare`. They cost an even pool its typical images, so they have to be asked for.
import { quantile } from 'd3-array';
import { seeded } from '../../compute/random';
import { densitiesUnder, distancesFromCore, landmarksOf, scaleAmong } from '../../learning/geometry/crowding';
import type { Selection } from '../strategy';

const WIDTH_IN_SCALES = 1 / 8;
/**
 * A kind of picture counts in full while it has less than `share` of the pool, or than `times` what the emptiest
 * `part` of the pool has around it. A lower bar favours mere oddities.
 */
const BAR = { share: 0.003, times: 2, part: 0.01 };
/** However large a crowd is, it counts as this part of a kind at the bar, so that it gets some labels too. */
const LEAST_FOR_A_CROWD = 0.2;

/** The outer part of the pool counts in full, and the rest by this power of its distance from the core, down to a floor. */
const REMOTENESS = { outerPart: 0.2, power: 6, least: 0.15 };

/** How much each pool item counts, up to 1: the less, the more of the pool is like it. */
export async function raritiesOf({ pool, seed, work }: Selection): Promise<Float32Array> {
  const advance = work.stage('Looking for what is rare', pool.size);
  const [features, random] = [await pool.features(), seeded(seed, 'crowding')];
  const { directions } = landmarksOf(features, random);
  const width = WIDTH_IN_SCALES * (await scaleAmong(directions));
  const shares = await densitiesUnder(features, directions, width, { advance });
  const bar = Math.max(BAR.share, BAR.times * (quantile(shares, BAR.part) ?? 0));

  const distances = await distancesFromCore(features, random);
  const outer = quantile(distances, 1 - REMOTENESS.outerPart) || 1;
  return shares.map((share, item) => {
    const rarity = bar / Math.max(bar, share);
    const remoteness = Math.min(1, distances[item] / outer) ** REMOTENESS.power;
    return Math.max(rarity ** 3, LEAST_FOR_A_CROWD * rarity) * Math.max(REMOTENESS.least, remoteness);
  });
}
