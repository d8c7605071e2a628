import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { startBackend } from '../../../compute/backend/start';
import { sliceRows, stackRows, type Matrix } from '../../../compute/matrix';
import { Regions } from '../../../compute/regions';
import type { Constraints } from '../../../domain/batches/constraints';
import type { Item } from '../../../domain/items/item';
import { hasSiglip } from '../../../features/siglip/install';
import type { Costs } from '../../../selection/cost/costs';
import type { Match, Selection } from '../../../selection/strategy';
import { stillFrames } from '../../../sources/clips/still-frames';
import { itemsWithIds, poolFrames, unlabeledItems } from '../../../store/items';
import type { RankedId } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { hasRows } from '../../../store/sources';
import { opennessOf, type Narrowing } from '../admission';
import { poolCosts, type CostBasis } from './pool-costs';
import { repeatsAmong } from './repeats';
import { strategyInputs } from './strategy-inputs';

/** The unlabeled items, as a strategy meets them. */
export interface Candidates {
  /** First those that it ranks, then copies, and then what is fixed in the batch or barred from it. */
  items: Item[];
  /** How many are neither fixed nor barred. */
  open: number;
  /** Its pool is the first of `items`. The kept count as pending. */
  inputs: Pick<
    Selection,
    'learner' | 'pool' | 'labeled' | 'pending' | 'images' | 'flags' | 'objects' | 'imported' | 'search'
  >;
  costs: Costs;
  entryOf(place: number): RankedId;
}

export interface CandidateRequest {
  basis: CostBasis;
  /** The constraints that the strategy is told of. */
  rankedWith: Constraints;
  settings?: Narrowing;
  exactOnly?: boolean;
}

/** The frames of a still scene count as copies. So do near duplicates of what is labeled or sent, unless `exactOnly` saves the search for them. */
export async function candidatesOf(
  project: Project,
  { basis, rankedWith, settings, exactOnly }: CandidateRequest,
  seed: number,
  work: Work,
): Promise<Candidates> {
  work.stage('Starting');
  // The search for repeats computes too.
  await startBackend();
  const unlabeled = unlabeledItems(project.db);
  const repeats = exactOnly
    ? new Set<string>()
    : await repeatsAmong(unlabeled, rankedWith.test, project, work);
  const isOpen = opennessOf(project.db, rankedWith, settings);
  // Among all of a clip's frames, so that a scene that was sent or excluded does not come again by its next frame.
  const stills = stillFrames(poolFrames(project.db), project.cache);
  const { ranked, copies, kept, withheld } = sortOut(
    unlabeled,
    { ...rankedWith, isOpen },
    new Set([...repeats, ...stills]),
    basis,
  );
  const items = ranked.concat(copies, kept, withheld, itemsWithIds(project.db, rankedWith.checks));
  const open = ranked.length + copies.length;
  const all = await strategyInputs(project, items, seed, work);
  const { learner, pool, labeled, pending, images, flags, objects, imported } = all;
  const { costs, positions, estimates } = await poolCosts(project.db, basis, items, all, work);

  const first = async (rows: Promise<Matrix>): Promise<Matrix> => sliceRows(await rows, 0, ranked.length);
  const covered = async (): Promise<Matrix> =>
    stackRows(await pending.features(), sliceRows(await pool.features(), open, kept.length));
  async function search(words: string): Promise<Match[]> {
    const { matchWords } = await import('../../search/worker/match-words');
    return matchWords(words, { items: ranked, features: await first(pool.features()) }, project, work);
  }

  return {
    items,
    open,
    costs,
    inputs: {
      learner,
      labeled,
      pool: { size: ranked.length, features: () => first(pool.features()) },
      pending: { size: pending.size + kept.length, features: covered },
      flags: flags && (() => flags().then((all) => ({ ...all, pool: all.pool.subarray(0, ranked.length) }))),
      objects: objects && {
        ...objects,
        regions: once(async () => {
          const regions = await objects.regions();
          const awaited = [regions.pending, regions.pool.slice(open, kept.length)].map(({ bytes }) => bytes);
          return {
            ...regions,
            pool: regions.pool.slice(0, ranked.length),
            pending: new Regions(Buffer.concat(awaited)),
          };
        }),
      },
      imported: imported && {
        doubts: imported.doubts.subarray(0, ranked.length),
        predictions: imported.predictions.slice(0, ranked.length),
      },
      search: hasSiglip() && !hasRows(project.db) ? search : undefined,
      images: images && { ...images, poolPixels: () => first(images.poolPixels()) },
    },
    // A copy of the position, or the message to the engine would carry the whole pool's.
    entryOf: (place) => ({
      itemId: items[place].id,
      cost: costs.own(place),
      position: positions?.[place].slice(),
      estimate: estimates?.[place],
    }),
  };
}

/** A second label on the same bytes teaches nothing, so of identical files only the cheapest is ranked. */
function sortOut(
  byHash: Item[],
  rankedWith: Constraints & { isOpen: (id: number) => boolean },
  repeats: Set<string>,
  basis: CostBasis,
) {
  const priceOf = ({ id }: Item): number => (basis.kind === 'table' ? (basis.units.get(id) ?? 0) : 0);
  const [keptIds, testIds] = [new Set(rankedWith.kept), new Set(rankedWith.test)];
  const kept = byHash.filter(({ id }) => keptIds.has(id));
  const keptHashes = new Set(kept.map(({ hash }) => hash));
  const [ranked, copies, withheld]: Item[][] = [[], [], []];
  for (const item of byHash.filter(({ id }) => !keptIds.has(id))) {
    const last = ranked.at(-1);
    if (testIds.has(item.id) || !rankedWith.isOpen(item.id)) withheld.push(item);
    else if (keptHashes.has(item.hash) || repeats.has(item.hash)) copies.push(item);
    else if (last?.hash !== item.hash) ranked.push(item);
    else copies.push(priceOf(item) < priceOf(last) ? ranked.splice(-1, 1, item)[0] : item);
  }
  return { ranked, copies, kept, withheld };
}
