import { median, range, sort, sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { directionsOf, stackRows, takeRows, valuesAt, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { strataOf, type Examples } from '../examples/examples';
import { kMeans, nearestCentres } from './k-means';

export interface NoveltyInputs {
  /** Their features, and the pool's, are centred coordinates. */
  labeled: Examples;
  pool: Matrix;
  /** How much each pool item counts. */
  presence: Float32Array;
  /** The pool items to estimate from. */
  sample: number[];
}

const LABELS_PER_CLUSTER = 15;
const MOST_CLUSTERS = 100;
/** One clustering's borders are arbitrary, so several are averaged. */
const CLUSTERINGS = 4;
const K_MEANS_ROUNDS = 4;
const RATE_ROUNDS = 20;

/**
 * Each pool item's chance of being of a class that the labels lack. A known class may be commoner in the pool
 * than among the labels, but then it is so wherever it occurs. What a cluster holds beyond that is new.
 */
export async function estimateNovelty(
  { labeled, pool, presence, sample }: NoveltyInputs,
  seed: number,
  work: Work,
): Promise<Float32Array> {
  const [random, advance] = [seeded(seed, 'novelty'), work.stage('Looking for new classes', CLUSTERINGS)];
  const origin = new Float32Array(pool.columns);
  const directions = directionsOf(pool, origin);
  const known = labeled.targets.length;
  const rows = stackRows(directionsOf(labeled.features, origin), takeRows(directions, sample));
  const weights = Float32Array.of(...Array<number>(known).fill(1), ...valuesAt(presence, sample));
  const clusterCount = Math.max(2, Math.min(MOST_CLUSTERS, Math.floor(known / LABELS_PER_CLUSTER)));

  let novelty = new Float32Array(pool.rows);
  for (let clustering = 0; clustering < CLUSTERINGS; clustering++) {
    // A weighted draw without replacement (Efraimidis, Spirakis 2006).
    const delays = weights.map((weight) => -Math.log(1 - random()) / weight);
    const starts = takeRows(rows, sort(range(rows.rows), (row) => delays[row]).slice(0, clusterCount));
    const centres = await kMeans(rows, starts, { rounds: K_MEANS_ROUNDS, weights });
    const owners = await nearestCentres(rows, centres);
    const masses = new Float32Array(clusterCount);
    for (let row = known; row < rows.rows; row++) masses[owners[row]] += weights[row];

    const shares = unexplainedShares(
      masses,
      strataOf(labeled.targets).map((members) => members.map((row) => owners[row])),
    );
    const clusters = await nearestCentres(directions, centres);
    novelty = novelty.map((chance, item) => chance + shares[clusters[item]] / CLUSTERINGS);
    await advance();
  }
  return novelty;
}

/** `masses` has the pool in each cluster, and `homes` the cluster of each labeled item, by class. */
function unexplainedShares(masses: Float32Array, homes: number[][]): Float32Array {
  /** The sum, over each cluster's labels, of a value of their class. */
  const byCluster = (values: number[]): Float32Array => {
    const sums = new Float32Array(masses.length);
    homes.forEach((clusters, k) => clusters.forEach((cluster) => (sums[cluster] += values[k])));
    return sums;
  };

  // Pool items for each label of a class. A median, since clusters with new classes in them must not raise it.
  const usualRate = sum(masses) / sum(homes, ({ length }) => length);
  let rates = homes.map(() => usualRate);
  for (let round = 0; round < RATE_ROUNDS; round++) {
    const excess = byCluster(rates).map((explained, cluster) => (masses[cluster] + 1) / (explained + 1));
    rates = rates.map((rate, k) => rate * Math.sqrt(median(homes[k], (cluster) => excess[cluster]) ?? 1));
  }

  const [explained, variances] = [byCluster(rates), byCluster(rates.map((rate) => rate * rate))];
  return masses.map((mass, cluster) => {
    // By chance, a cluster may lack a standard deviation of labels, and one more.
    const allowed = explained[cluster] + Math.sqrt(variances[cluster]) + usualRate;
    return mass > allowed ? 1 - allowed / mass : 0;
  });
}
