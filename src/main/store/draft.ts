import { UserError } from '../common/messages/errors';
import type { Batch, UtilityFit } from '../domain/batches/batch';
import type { Constraints } from '../domain/batches/constraints';
import { allBatches, type Spending, type StoredBatch } from './batches';
import { column, floatsOf, type Database } from './database';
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

export interface NewDraft extends Spending, Provenance, Pick<Batch, 'settings' | 'notes' | 'poolSize'> {
  ranking: Ranking;
  picks: LinedUp[];
  /** The members of the groups that its test sample is from. */
  heldOutMembers?: [itemId: number, group: string][];
}

export function currentDraft(db: Database): StoredDraft | undefined {
  const batch = allBatches(db).find(({ state }) => state === 'draft');
  const [rest] = column<string>(
    db,
    `SELECT json_object('inputs', inputs, 'prices', prices, 'rankingKey', ranking_key,
       'constraints', json(constraints), 'rankedWith', json(ranked_with), 'fit', json(fit)) FROM draft`,
  );
  return batch && { ...batch, ...(JSON.parse(rest) as Omit<StoredDraft, keyof StoredBatch>) };
}

export function requireDraft(db: Database): StoredDraft {
  const draft = currentDraft(db);
  if (!draft) throw new UserError('There is no draft batch. Select one first.');
  return draft;
}

export function rankingOf(db: Database, { rankedWith, fit }: StoredDraft): Ranking {
  const entries = (condition: string): RankedId[] =>
    db
      .prepare<
        [],
        { itemId: number; gain: number | null; cost: number; position: Buffer | null; details: string }
      >(
        `SELECT item_id AS itemId, gain, cost, position, details FROM ranking WHERE ${condition} ORDER BY place`,
      )
      .all()
      .map(({ itemId, gain, cost, position, details }) => ({
        itemId,
        cost,
        gain: gain ?? undefined,
        position: position ? floatsOf(position) : undefined,
        ...(JSON.parse(details) as PickDetails),
      }));
  return { order: entries('place IS NOT NULL'), others: entries('place IS NULL'), rankedWith, fit };
}

/** It takes the place of any other. */
export function saveDraft(db: Database, draft: NewDraft): void {
  const { settings, notes, pricing, constraints, ranking, picks } = draft;
  const json = JSON.stringify;
  discardDraft(db);
  const { lastInsertRowid: id } = db
    .prepare(
      `INSERT INTO batches (state, settings, notes, pricing, money, budget, size, pool_size)
       VALUES ('draft', ?, ?, ?, :money, :budget, :size, :poolSize)`,
    )
    .run(json(settings), json(notes), json(pricing), draft);
  db.prepare('INSERT INTO draft VALUES (:inputs, :prices, :rankingKey, ?, ?, ?)').run(
    json(constraints),
    json(ranking.rankedWith),
    json(ranking.fit),
    draft,
  );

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

export function setDraftSpending(db: Database, spending: Spending): void {
  db.prepare("UPDATE batches SET money = :money, budget = :budget, size = :size WHERE state = 'draft'").run(
    spending,
  );
}
