import { range, sum } from 'd3-array';
import { columnMeans } from '../../compute/matrix';
import { seeded, type Random } from '../../compute/random';
import { similarCells, type Cell } from '../coverage/cells';
import { rankByCoverage } from '../coverage/distinct-picks';
import { findNeighbours, shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { rankInRounds } from '../coverage/rounds';
import { coverageOf } from '../coverage/weighted-coverage';
import { coveredFeatures } from '../labels';
import { flagQuotaFor } from '../limits/flag-quota';
import { scalesAmong } from '../scales';
import type { Picks, Selection } from '../strategy';
import { balanceKinds } from './balance-kinds';
import { withImportedDoubts } from './imported-doubts';
import { raritiesOf } from './rarity';

/** Half the distance between unrelated items. */
const WIDTH = 1;
const SAMPLE_SIZE = 4000;
const LEAST_DOUBT = 1e-3;
/** Each round is a pass over the pool, so they are short only while a single pick matters. */
const roundAfter = (picks: number): number => Math.max(2, (picks < 50 ? 0.1 : 0.25) * picks);

/** Spreads over the kinds of picture in the pool, and reads no label's class: the order in which to make the first labels. */
export async function spreadOver(selection: Selection): Promise<Picks> {
  const { pool, options, blockSize, seed, work } = selection;
  const [features, quota] = [await pool.features(), await flagQuotaFor(selection)];
  const { aim = 'classes' } = options;
  const balance = aim === 'classes' ? await balanceKinds(features, seeded(seed, 'kinds'), work) : undefined;
  const rarities = aim === 'rare' ? await raritiesOf(selection) : balance?.rarities;
  const doubts = withImportedDoubts(new Float32Array(pool.size).fill(1), selection.imported);
  const weights = quota.soundness.map(
    (soundness, item) => soundness * (rarities?.[item] ?? 1) * Math.max(LEAST_DOUBT, doubts[item]),
  );
  const space = await spaceOf(selection, await scalesAmong(features, seed, columnMeans(features, weights)));

  const fine = await similarCells(space, blockSize, seeded(seed, 'cells'), work);
  const view = withCoarseCell({ cells: fine, weights }, seeded(seed, 'coarse cell'));
  const neighbours = await findNeighbours(space, view.cells, work);
  const presence = shareAmongCopies(neighbours).map((share, item) => share * view.weights[item]);
  const coverage = coverageOf(neighbours, { ...space, width: WIDTH }, presence);
  if (!balance) return rankByCoverage(coverage, selection, { space, quota, boosts: quota.soundness });

  const favoursAfter = await balance.heldTo(weights, await coveredFeatures(selection));
  const boostsAfter = async (picked: number[]): Promise<Float32Array> =>
    (await favoursAfter(picked)).map((favour, item) => favour * quota.soundness[item]);
  return rankInRounds(coverage, selection, { space, quota, boostsAfter, roundAfter });
}

interface View {
  cells: Cell[];
  weights: Float32Array;
}

/**
 * In a large pool an item's neighbours are all so near that the first picks would not see each other. So a
 * weighted sample gets a cell of its own, and stands for the whole until the picks are dense enough.
 */
function withCoarseCell({ cells, weights }: View, random: Random): View {
  if (weights.length <= 2 * SAMPLE_SIZE) return { cells, weights };
  const each = sum(weights) / SAMPLE_SIZE;
  const isDrawn = Uint8Array.from(weights, (weight) => Number(random() * each < weight));
  const drawn = range(weights.length).filter((item) => isDrawn[item]);
  const others = (items: number[]): number[] => items.filter((item) => !isDrawn[item]);
  return {
    cells: [
      { members: drawn, visitors: drawn },
      ...cells.map(({ members, visitors }) => ({ members: others(members), visitors: others(visitors) })),
    ].filter(({ members }) => members.length > 0),
    weights: weights.map((weight, item) => (isDrawn[item] ? Math.max(weight, each) : weight)),
  };
}
