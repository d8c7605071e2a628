import { quantile } from 'd3-array';
import { seeded } from '../../compute/random';
import { crowdShares, distancesFromCore } from '../../learning/geometry/crowding';
import type { Selection } from '../strategy';

/**
 * A kind of picture counts in full while it has less than `share` of the pool, or than `times` what the emptiest
 * `part` of the pool has around it. Lower bars favour mere oddities.
 */
const BARS = {
  usual: { share: 0.007, times: 4, part: 0.05 },
  rare: { share: 0.003, times: 2, part: 0.01 },
};
/** However large a crowd is, it counts as this part of a kind at the bar, so that it gets some labels too. */
const LEAST_FOR_A_CROWD = 0.2;

/** The outer part of the pool counts in full, and the rest by this power of its distance from the core, down to a floor. */
const REMOTENESS = { outerPart: 0.2, power: 6, least: 0.15 };

/** How much each pool item counts, up to 1: the less, the more of the pool is like it. */
export async function raritiesOf({ pool, options, seed, work }: Selection): Promise<Float32Array> {
  const advance = work.stage('Looking for what is rare', pool.size);
  const [features, random] = [await pool.features(), seeded(seed, 'crowding')];
  const shares = await crowdShares(features, random, advance);
  if (options.aim !== 'rare') return byCrowding(shares, BARS.usual);

  // This costs an even pool its typical images, and nothing tells such a pool from a loose crowd, so it has to be asked for.
  const distances = await distancesFromCore(features, random);
  const outer = quantile(distances, 1 - REMOTENESS.outerPart) || 1;
  return byCrowding(shares, BARS.rare).map(
    (rarity, item) =>
      rarity * Math.max(REMOTENESS.least, Math.min(1, distances[item] / outer) ** REMOTENESS.power),
  );
}

function byCrowding(shares: Float32Array, { share, times, part }: typeof BARS.usual): Float32Array {
  const bar = Math.max(share, times * (quantile(shares, part) ?? 0));
  return shares.map((own) => {
    const rarity = bar / Math.max(bar, own);
    return Math.max(rarity ** 3, LEAST_FOR_A_CROWD * rarity);
  });
}
