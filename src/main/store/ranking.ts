// The strategy's own order for the draft. The draft's picks are made from it and from the decisions.
import type { PickDetails, RankedId } from './picks';
import { floatsOf, type Database } from './database';
import type { Rulings } from './decisions';

export interface RankingContext {
  /** Those that the strategy knew of. */
  decisions: Rulings;
  fit: unknown;
}

export interface Ranking extends RankingContext {
  order: RankedId[];
  /** Items that are fixed in the batch and are not in the order, for their costs. */
  others: RankedId[];
}

interface Row {
  itemId: number;
  place: number | null;
  gain: number | null;
  cost: number;
  position: Buffer | null;
  details: string;
}

export function saveRanking(db: Database, { order, others, decisions, fit }: Ranking): void {
  db.exec('DELETE FROM ranking; DELETE FROM ranking_context');
  db.prepare('INSERT INTO ranking_context VALUES (?, ?)').run(JSON.stringify(decisions), JSON.stringify(fit));
  const insert = db.prepare('INSERT INTO ranking VALUES (?, ?, ?, ?, ?, ?)');
  order
    .concat(others)
    .forEach(({ itemId, gain, cost, position, forecast }, place) =>
      insert.run(
        itemId,
        place < order.length ? place : null,
        gain ?? null,
        cost,
        position ?? null,
        JSON.stringify({ forecast }),
      ),
    );
}

/** Only while there is a draft. */
export function rankingContext(db: Database): RankingContext {
  const [[decisions, fit]] = db
    .prepare<[], string[]>('SELECT decisions, fit FROM ranking_context')
    .raw()
    .all();
  return { decisions: JSON.parse(decisions) as Rulings, fit: JSON.parse(fit) };
}

export function savedRanking(db: Database): Ranking {
  const rows = db
    .prepare<[], Row>(
      'SELECT item_id AS itemId, place, gain, cost, position, details FROM ranking ORDER BY place',
    )
    .all();
  const entryOf = ({ itemId, gain, cost, position, details }: Row): RankedId => ({
    itemId,
    cost,
    gain: gain ?? undefined,
    position: position ? floatsOf(position) : undefined,
    ...(JSON.parse(details) as PickDetails),
  });
  return {
    ...rankingContext(db),
    order: rows.filter(({ place }) => place !== null).map(entryOf),
    others: rows.filter(({ place }) => place === null).map(entryOf),
  };
}
