import { isDeepStrictEqual } from 'node:util';
import { range } from 'd3-array';
import type { Role } from '../../domain/batches/batch';
import { fills } from '../../domain/batches/budget';
import { fixedIds, type Constraints } from '../../domain/batches/constraints';
import type { Limit, Settings } from '../../domain/batches/selection';
import { runningBoxes } from '../../domain/prices/box-count';
import { boxUnits, type Pricing } from '../../domain/prices/pricing';
import { effortCosts } from '../../selection/cost/effort';
import { capacityOf, Lineup } from '../../selection/limits/lineup';
import type { Database } from '../../store/database';
import { rankingOf, type NewDraft, type Ranking, type StoredDraft } from '../../store/draft';
import { itemsWithIds, unlabeledItems } from '../../store/items';
import type { RankedId } from '../../store/picks';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { admissionFor } from './admission';
import { costBasis, type NotedBasis } from './cost-basis';
import { describeHoldOut, heldOutMembers, requireNoneKeptInHeldOut } from './hold-out';
import { poolRanking, quoting } from './routines';
import { budgetOf, spendingOf } from './spending';
import type { QuoteRequest } from './worker/quote-items';
import type { Ranked } from './worker/rank-pool';

interface Terms {
  settings: Settings;
  pricing: Pricing | null;
  constraints: Constraints;
}

export interface DraftRequest extends Terms {
  limit: Limit;
  /** Without them, they are worked out if something has to be computed. */
  costs?: NotedBasis;
}

/** A draft that is not saved yet. */
export type Plan = Omit<NewDraft, 'inputs' | 'prices' | 'rankingKey'>;

/** Works out a draft, from the ranking of a `saved` one if that can serve. Where it is too short, it is extended with the same prefix. */
export async function planDraft(
  { db, folder }: Project,
  request: DraftRequest,
  saved: StoredDraft | undefined,
  job: Job,
): Promise<Plan> {
  const { settings, pricing, limit, constraints } = request;
  requireNoneKeptInHeldOut(db, constraints, settings);
  const budget = budgetOf(limit, pricing);
  const earlier =
    saved && !releasesAny(saved.rankedWith, constraints)
      ? { ranking: rankingOf(db, saved), notes: saved.notes }
      : undefined;
  // No strategy looks at the checks, so one can take another's place.
  const rankedWith = { ...(earlier?.ranking.rankedWith ?? constraints), checks: constraints.checks };
  const costs = async (): Promise<NotedBasis> => request.costs ?? costBasis(db, pricing, constraints);

  async function rank(): Promise<Ranked> {
    const { basis, notes } = await costs();
    const terms = { project: folder, settings, basis, budget, rankedWith, constraints };
    const { ranking, notes: own } = await job.run(poolRanking, terms);
    return { ranking, notes: [...describeHoldOut(db, constraints, settings), ...own, ...notes] };
  }

  async function withCostsOfFixed({ ranking, notes }: Ranked): Promise<Ranked> {
    const priced = new Set(ranking.order.concat(ranking.others).map(({ itemId }) => itemId));
    const ids = fixedIds(constraints).filter((id) => !priced.has(id));
    if (ids.length === 0) return { ranking, notes };
    const { basis } = await costs();
    const added = await quote(folder, { basis, rankedWith, settings, ids }, job);
    return { ranking: { ...ranking, others: ranking.others.concat(added) }, notes };
  }

  function isAllThatCanBePicked(length: number): boolean {
    const items = unlabeledItems(db).concat(itemsWithIds(db, constraints.checks));
    return length === capacityOf(admissionFor(db, items, constraints, settings), items.length);
  }

  let ranked = earlier ? await withCostsOfFixed(earlier) : await rank();
  let picks = lineUp(db, ranked.ranking, request);
  const running = (): number[] => picks.map(({ units }) => units);
  if (earlier && !fills(running(), budget) && !isAllThatCanBePicked(picks.length)) {
    ranked = await rank();
    picks = lineUp(db, ranked.ranking, request);
  }
  const spending = spendingOf(running(), fixedIds(constraints).length, limit, pricing);
  const members = heldOutMembers(db, constraints, settings);
  return { ...ranked, ...spending, settings, constraints, picks, heldOutMembers: members };
}

/** A batch of just an audit's sample and its checks. Nothing is ranked. */
export async function planAuditBatch(
  { db, folder }: Project,
  terms: Terms,
  sample: number[],
  job: Job,
): Promise<Plan> {
  const { settings, pricing } = terms;
  const constraints = { ...terms.constraints, kept: sample };
  const [{ basis, notes }, ids] = [await costBasis(db, pricing, constraints), fixedIds(constraints)];
  const others = await quote(folder, { basis, rankedWith: constraints, settings, ids }, job);
  const ranking = { order: [], others, rankedWith: terms.constraints, fit: null };
  const picks = lineUp(db, ranking, { ...terms, constraints }, 'audit');
  return { ...terms, ranking, notes, money: null, budget: ids.length, size: ids.length, picks };
}

function quote(project: string, request: QuoteRequest, job: Job): Promise<RankedId[]> {
  return request.basis.kind === 'equal'
    ? Promise.resolve(request.ids.map((itemId) => ({ itemId, cost: 1 })))
    : job.run(quoting, { ...request, project });
}

/** An item that the strategy was told to leave alone, and that is open again, needs a new ranking to get its chance. */
function releasesAny(before: Constraints, now: Constraints): boolean {
  const withheld = ({ kept, excluded, test }: Constraints): number[] => kept.concat(excluded, test);
  const still = new Set(withheld(now));
  return withheld(before).some((id) => !still.has(id)) || !isDeepStrictEqual(before.heldOut, now.heldOut);
}

function lineUp(
  db: Database,
  { order, others }: Ranking,
  { settings, pricing, constraints }: Terms,
  role: Role = 'train',
): Plan['picks'] {
  const entries = order.concat(others);
  const items = itemsWithIds(
    db,
    entries.map(({ itemId }) => itemId),
  );
  const admission = admissionFor(db, items, constraints, settings);
  const costs =
    pricing?.kind === 'hourly'
      ? effortCosts(
          pricing,
          entries.flatMap(({ position }) => position ?? []),
        )
      : { own: (entry: number) => entries[entry].cost };
  const { test, checks } = constraints;
  const lineup = new Lineup(costs, admission);
  for (const entry of range(order.length)) lineup.offer(entry);
  // The budget is held to the top of the range, so that an overrun is unlikely. Where the work stops at the money,
  // it is held to the bottom, so that the images do not run out first.
  const boxes = runningBoxes(
    lineup.items.flatMap((entry) => entries[entry].estimate ?? []),
    (place) => entries[lineup.items[place]].region !== undefined,
  );
  const unitsAt = (place: number): number =>
    pricing?.kind === 'boxes'
      ? boxUnits(pricing, place + 1, boxes[place][pricing.untilSpent ? 'low' : 'high'])
      : lineup.units[place];

  return lineup.items.map((entry, place) => ({
    ...entries[entry],
    role: place < test.length ? 'test' : place < test.length + checks.length ? 'check' : role,
    units: unitsAt(place),
    boxes: boxes.at(place),
    // A forecast is of the ranking down to a pick, which says nothing once the pick has moved to the front.
    forecast: place < admission.fixed.length ? undefined : entries[entry].forecast,
  }));
}
