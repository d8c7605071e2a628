import { seeded } from '../../compute/random';
import { crowdShares } from '../../learning/crowding';
import type { Selection } from '../strategy';

/** A kind of picture with less than this share of the pool counts in full. A lower one would favour mere oddities. */
const RARE_SHARE = { usual: 0.007, rare: 0.003 };

/** How much each pool item counts, up to 1: the less, the more of the pool is like it. */
export async function raritiesOf({ pool, options, seed, work }: Selection): Promise<Float32Array> {
  const floor = options.aim === 'rare' ? RARE_SHARE.rare : RARE_SHARE.usual;
  const shares = await crowdShares(
    await pool.features(),
    seeded(seed, 'crowding'),
    work.stage('Looking for what is rare', pool.size),
  );
  return shares.map((share) => (floor / Math.max(floor, share)) ** 3);
}
