// Hacohen, Dekel, Weinshall 2022, "Active Learning on a Budget: Opposite Strategies Suit High and Low Budgets".
import { bisectRight, cumsum, group, mean, range, sort } from 'd3-array';
import { directionsOf, perRow, rowOf, stackRows, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded, shuffled, type Random } from '../../compute/random';
import { LARGEST_DISTANCE, pairDistances } from '../../learning/geometry/directions';
import { kMeans, nearestCentres, nearnessTo } from '../../learning/geometry/k-means';
import { expectedItems } from '../cost/costs';
import { coveredFeatures } from '../labels';
import { scalesOf } from '../scales';
import type { Strategy } from '../strategy';

/** The paper caps them too, and then goes round the clusters again. */
const MOST_CLUSTERS = 2000;
const SEEDING_SAMPLE_SIZE = 4000;
const K_MEANS_ROUNDS = 8;
const NEIGHBOURS = 20;
const MOST_COMPARED = 1000;

/** Makes as many clusters as there will be labels, and takes the most typical item of the largest that have none. */
export const typiClust: Strategy = async (selection) => {
  const { pool, budget, costs, seed, work } = selection;
  const random = seeded(seed, 'typiclust');
  const [{ centre }, covered] = [await scalesOf(selection), await coveredFeatures(selection)];
  const points = directionsOf(stackRows(await pool.features(), covered), centre);
  const count = Math.min(MOST_CLUSTERS, points.rows, covered.rows + expectedItems(budget, costs, pool.size));

  const advance = work.stage('Clustering the pool', K_MEANS_ROUNDS);
  const starts = await seedCentres(points, count, random);
  const centres = await kMeans(points, starts, { rounds: K_MEANS_ROUNDS, advance });
  const owners = await nearestCentres(points, centres);

  const turns: { index: number; gain: number; turn: number; size: number }[] = [];
  const ranking = work.stage('Finding typical images', points.rows);
  for (const members of group(range(points.rows), (row) => owners[row]).values()) {
    const open = members.filter((row) => row < pool.size);
    const spreads = await spreadsOf(
      takeRows(points, open),
      takeRows(points, shuffled(members, random).slice(0, MOST_COMPARED)),
    );
    sort(range(open.length), (place) => spreads[place]).forEach((place, rank) =>
      turns.push({
        index: open[place],
        gain: 1 / (1 + spreads[place]),
        turn: members.length - open.length + rank,
        size: members.length,
      }),
    );
    await ranking(members.length);
  }
  return sort(
    turns,
    ({ turn }) => turn,
    ({ size }) => -size,
  ).map(({ index, gain }) => ({ index, gain }));
};

/** k-means++, on a sample. */
async function seedCentres(points: Matrix, count: number, random: Random): Promise<Matrix> {
  const sample = takeRows(points, sampleOf(points.rows, SEEDING_SAMPLE_SIZE, random));
  const distances = await pairDistances(sample);
  let gaps = new Float32Array(sample.rows).fill(LARGEST_DISTANCE);
  const seeds = range(count).map(() => {
    const bounds = cumsum(gaps);
    const row = Math.min(sample.rows - 1, bisectRight(bounds, random() * bounds[sample.rows - 1]));
    gaps = rowOf(distances, row).map((distance, other) => Math.min(distance, gaps[other]));
    return row;
  });
  return takeRows(sample, seeds);
}

/** Each row's mean distance to its nearest among the others. */
async function spreadsOf(rows: Matrix, others: Matrix): Promise<Float32Array> {
  const scores = await nearnessTo(rows, others);
  // Between directions, a nearness is the cosine less a half.
  return perRow(
    scores,
    (row) =>
      mean(row.sort().subarray(-NEIGHBOURS - 1), (score) => Math.sqrt(Math.max(0, 1 - 2 * score))) ?? 0,
  );
}
