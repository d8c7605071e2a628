// With no labels there are no classes to balance. In their place, the pool is weighed against its own density, and the
// picks are held to that weighted pool, as in kernel herding (Chen, Welling, Smola 2010).
import { deviation, quantile, range, sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { addTo, directionsOf, type Matrix } from '../../compute/matrix';
import { sampleOf, type Random } from '../../compute/random';
import { densitiesUnder, landmarksOf, scaleAmong } from '../../learning/geometry/crowding';

/** Wide enough to show a crowd whose pictures vary. */
const WIDTH_IN_SCALES = 1 / 5;
/** The sparsest part of the pool is weighed alike, or mere oddities would fill a batch. */
const SPARSEST_PART = 0.13;
/** What is this many times sparser still stands apart, down to a kind with this share of the pool. */
const APART = { times: 4, leastShare: 1e-3 };
/** Where densities differ little, their power is raised until the weights' logarithms have this deviation. */
const CONTRAST = { wanted: 0.5, highestPower: 2 };
/** How firmly the picks are held to their shares. */
const FIRMNESS = 8;
/** A kind that may not be sent falls behind without end. */
const LARGEST_SHORTFALL = 10;
/** Of more new picks, a sample stands for them all. */
const MOST_COMPARED = 256;

export interface KindBalance {
  /** How much each item counts: the less, the more of the pool is like it. */
  rarities: Float32Array;
  /**
   * For a pool whose items count as `weights`, and these features of what is covered already. The result favours what
   * has too few picks like it, and must be given ever longer lists of them.
   */
  heldTo(weights: Float32Array, covered: Matrix): Promise<(picked: number[]) => Promise<Float32Array>>;
}

export async function balanceKinds(features: Matrix, random: Random, work: Work): Promise<KindBalance> {
  const advance = work.stage('Looking for what is rare', features.rows);
  const { rows: sample, directions: landmarks } = landmarksOf(features, random);
  const width = WIDTH_IN_SCALES * (await scaleAmong(landmarks));
  return {
    rarities: raritiesBy(await densitiesUnder(features, landmarks, width, { advance })),
    async heldTo(weights, covered) {
      const shares = await densitiesUnder(features, landmarks, width, {
        weights: Float32Array.from(sample, (row) => weights[row]),
      });
      const alike = new Float32Array(features.rows);
      async function count(source: Matrix, rows: number[]): Promise<void> {
        if (rows.length === 0) return;
        const some = sampleOf(rows.length, MOST_COMPARED, random).map((place) => rows[place]);
        const directions = directionsOf(source, new Float32Array(source.columns), some);
        const densities = await densitiesUnder(features, directions, width);
        addTo(
          alike,
          densities.map((density) => density * rows.length),
        );
      }
      await count(covered, range(covered.rows));
      let counted = 0;
      return async (picked) => {
        await count(features, picked.slice(counted));
        counted = picked.length;
        return alike.map((own, item) => {
          const due = (covered.rows + counted) * shares[item];
          return Math.min(LARGEST_SHORTFALL, (1 + due) / (1 + own)) ** FIRMNESS;
        });
      };
    },
  };
}

/** Their mean is 1. */
function raritiesBy(densities: Float32Array): Float32Array {
  const bar = Math.max(APART.leastShare, quantile(densities, SPARSEST_PART) ?? 0);
  const sparseness = densities.map((density) => bar / Math.max(bar, density));
  const contrast = deviation(sparseness, Math.log) ?? 0;
  const power = Math.min(CONTRAST.highestPower, Math.max(1, CONTRAST.wanted / contrast));
  const rarities = densities.map((density, item) => {
    const apart = Math.max(1, bar / APART.times / Math.max(APART.leastShare, density));
    return sparseness[item] ** power * apart ** 2;
  });
  const mean = sum(rarities) / rarities.length;
  return rarities.map((rarity) => rarity / mean);
}
