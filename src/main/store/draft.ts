import { UserError } from '../common/messages/errors';
import type { Batch, UtilityFit } from '../domain/batches/batch';
import type { Constraints } from '../domain/batches/constraints';
import { allBatches, type Spending, type StoredBatch } from './batches';
import { floatsOf, type Database } from './database';
import { countPool } from './items';
import type { LinedUp, PickDetails, RankedId } from './picks';

/** The strategy's own order. A draft's picks are made from it and from the constraints. */
export interface Ranking {
  order: RankedId[];
  /** Items that are fixed in the batch and are not in the order, for their costs. */
  others: RankedId[];
  /** What the strategy was told. With the same, it gives the same order again. */
  rankedWith: Constraints;
  fit: UtilityFit | null;
}

/** What a draft was made from. */
export interface Provenance {
  /** Fingerprints: of the items, features and labels; of the price table, if any; and of the settings and costs. */
  inputs: string;
  prices: string | null;
  rankingKey: string;
  constraints: Constraints;
}

/** Its order and its picks are long, and are read apart. */
export type StoredDraft = StoredBatch & Provenance & Pick<Ranking, 'rankedWith' | 'fit'>;

export interface NewDraft extends Spending, Provenance, Pick<Batch, 'settings' | 'notes'> {
  ranking: Ranking;
  picks: LinedUp[];
  /** The members of the groups that its test sample is from. */
  heldOutMembers?: [itemId: number, group: string][];
}

export function currentDraft(db: Database): StoredDraft | undefined {
  const batch = allBatches(db).find(({ state }) => state === 'draft');
  const [rest] = db.rows<Omit<StoredDraft, keyof StoredBatch>>`SELECT inputs, prices,
    ranking_key AS rankingKey, constraints AS "constraints:json", ranked_with AS "rankedWith:json",
    fit AS "fit:json" FROM draft`;
  return batch && { ...batch, ...rest };
}

export function requireDraft(db: Database): StoredDraft {
  const draft = currentDraft(db);
  if (!draft) throw new UserError('There is no draft batch. Select one first.');
  return draft;
}

export function rankingOf(db: Database, { rankedWith, fit }: StoredDraft): Ranking {
  type Row = Pick<RankedId, 'itemId' | 'cost'> & {
    gain: number | null;
    position: Buffer | null;
    details: PickDetails;
  };
  function entries(isOrdered: boolean): RankedId[] {
    const rows = db.rows<Row>`SELECT item_id AS itemId, gain, cost, position, details AS "details:json"
      FROM ranking
      WHERE (place IS NOT NULL) = ${isOrdered} ORDER BY place`;
    return rows.map(({ itemId, gain, cost, position, details }) => ({
      itemId,
      cost,
      gain: gain ?? undefined,
      position: position ? floatsOf(position) : undefined,
      ...details,
    }));
  }
  return { order: entries(true), others: entries(false), rankedWith, fit };
}

/** It takes the place of any other. */
export function saveDraft(db: Database, draft: NewDraft): void {
  const { settings, notes, pricing, constraints, ranking, picks } = draft;
  const [json, poolSize] = [JSON.stringify, countPool(db)];
  discardDraft(db);
  const id = db.value<number>`INSERT INTO batches (state, settings, notes, pricing, money, budget, size, pool_size)
    VALUES ('draft', ${json(settings)}, ${json(notes)}, ${json(pricing)},
      ${draft.money}, ${draft.budget}, ${draft.size}, ${poolSize}) RETURNING id`;
  db.run`INSERT INTO draft VALUES (${draft.inputs}, ${draft.prices}, ${draft.rankingKey},
    ${json(constraints)}, ${json(ranking.rankedWith)}, ${json(ranking.fit)})`;

  const holdOut = db.prepare('INSERT INTO held_out SELECT id, ?, ? FROM draft_holding_id');
  for (const member of draft.heldOutMembers ?? []) holdOut.run(member);

  const rank = db.prepare('INSERT INTO ranking VALUES (?, ?, ?, ?, ?, ?)');
  ranking.order
    .concat(ranking.others)
    .forEach(({ itemId, gain = null, cost, position = null, forecast, region, estimate }, place) =>
      rank.run(
        itemId,
        place < ranking.order.length ? place : null,
        gain,
        cost,
        position,
        json({ forecast, region, estimate }),
      ),
    );
  const pick = db.prepare(
    'INSERT INTO picks (batch_id, rank, item_id, role, gain, units, position, details) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
  );
  picks.forEach(({ itemId, role, gain = null, units, position = null, forecast, region, boxes }, place) =>
    pick.run(id, place + 1, itemId, role, gain, units, position, json({ forecast, region, boxes })),
  );
}

/** What was labeled of it keeps its role, and the groups of its test sample stay held out. */
function discardDraft(db: Database): void {
  db.exec(`INSERT OR REPLACE INTO past_draft_picks SELECT * FROM labeled_draft_picks;
    INSERT INTO past_holding_drafts SELECT id, attribute FROM holding_batches WHERE id IN draft_holding_id;
    DELETE FROM held_out WHERE batch_id IN draft_holding_id;
    DELETE FROM batches WHERE state = 'draft'; DELETE FROM draft; DELETE FROM ranking`);
}

export function setDraftSpending(db: Database, { money, budget, size }: Spending): void {
  db.run`UPDATE batches SET money = ${money}, budget = ${budget}, size = ${size} WHERE state = 'draft'`;
}
