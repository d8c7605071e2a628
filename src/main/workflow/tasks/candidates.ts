import type { Work } from '../../common/work';
import { sliceRows, stackRows, type Matrix } from '../../compute/matrix';
import type { Costs } from '../../selection/cost/costs';
import type { Selection } from '../../selection/strategy';
import type { RankedId } from '../../store/batches';
import type { Decisions } from '../../store/decisions';
import { unlabeledItems, type Item } from '../../store/items';
import type { Project } from '../../store/project';
import { poolCosts, type CostBasis } from './pool-costs';
import { strategyInputs } from './strategy-inputs';

/** The unlabeled items, as a strategy meets them. */
export interface Candidates {
  /** First those that it ranks, then exact copies, and then what the user had decided on. */
  items: Item[];
  /** How many are not decided on. */
  open: number;
  /** Its pool is the first of `items`. The kept count as pending. */
  inputs: Pick<Selection, 'pool' | 'labeled' | 'pending' | 'images'>;
  costs: Costs;
  entryOf(place: number): RankedId;
}

export async function candidatesOf(
  project: Project,
  { basis, known }: { basis: CostBasis; known: Decisions },
  run: { seed: number; backend: string },
  work: Work,
): Promise<Candidates> {
  const { ranked, copies, kept, excluded } = sortOut(unlabeledItems(project.db), known, basis);
  const items = ranked.concat(copies, kept, excluded);
  const open = ranked.length + copies.length;
  const { pool, labeled, pending, images } = strategyInputs(project, items, run, work);
  const { costs, positions } = await poolCosts(basis, items, () => pool.features(), work);

  const first = async (rows: Promise<Matrix>): Promise<Matrix> => sliceRows(await rows, 0, ranked.length);
  const covered = async (): Promise<Matrix> =>
    stackRows(await pending.features(), sliceRows(await pool.features(), open, kept.length));
  return {
    items,
    open,
    costs,
    inputs: {
      labeled,
      pool: { size: ranked.length, features: () => first(pool.features()) },
      pending: { size: pending.size + kept.length, features: covered },
      images: images && { ...images, poolPixels: () => first(images.poolPixels()) },
    },
    // A copy of the position, or the message to the engine would carry the whole pool's.
    entryOf: (place) => ({
      itemId: items[place].id,
      cost: costs.own(place),
      position: positions?.[place].slice(),
    }),
  };
}

/** A second label on the same bytes teaches nothing, so of identical files only the cheapest is ranked. */
function sortOut(byHash: Item[], known: Decisions, basis: CostBasis) {
  const priceOf = ({ id }: Item): number => (basis.kind === 'table' ? (basis.units.get(id) ?? 0) : 0);
  const [keptIds, excludedIds] = [new Set(known.kept), new Set(known.excluded)];
  const kept = byHash.filter(({ id }) => keptIds.has(id));
  const keptHashes = new Set(kept.map(({ hash }) => hash));
  const [ranked, copies, excluded]: Item[][] = [[], [], []];
  for (const item of byHash.filter(({ id }) => !keptIds.has(id))) {
    const last = ranked.at(-1);
    if (excludedIds.has(item.id)) excluded.push(item);
    else if (keptHashes.has(item.hash)) copies.push(item);
    else if (last?.hash !== item.hash) ranked.push(item);
    else copies.push(priceOf(item) < priceOf(last) ? ranked.splice(-1, 1, item)[0] : item);
  }
  return { ranked, copies, kept, excluded };
}
