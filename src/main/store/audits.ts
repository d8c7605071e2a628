import type { Database } from 'better-sqlite3';
import type { Audit } from '../domain/audit';
import type { Label } from '../domain/label';
import { column } from './database';

export interface StoredAudit extends Audit {
  batch: number;
  population: number;
  allowance: number;
  /** How far down its order the model's labels go now, and how many of them may be wrong. */
  head: number;
  mostWrong: number;
}

export interface FrozenGuess {
  id: number;
  place: number;
  /** With the ids of classes for their names. */
  value: Label;
}

/** The newest first, a draft's too. */
export function allAudits(db: Database): StoredAudit[] {
  return db
    .prepare<[], StoredAudit>(
      `SELECT batch_id AS batch, max_error AS maxError, population, covers, allowance, saves,
         coalesce(head, 0) AS head, coalesce(most_wrong, 0) AS mostWrong
       FROM audits LEFT JOIN (SELECT batch_id, head, most_wrong, max(act_id) FROM certificates GROUP BY 1) USING (batch_id)
       ORDER BY batch_id DESC`,
    )
    .all();
}

/** The guesses are in the order of the model's sureness. */
export function saveAudit(
  db: Database,
  audit: Omit<StoredAudit, 'head' | 'mostWrong'>,
  guesses: { id: number; hash: string; value: Label }[],
): void {
  db.prepare('INSERT INTO audits VALUES (:batch, :maxError, :population, :covers, :allowance, :saves)').run(
    audit,
  );
  const insert = db.prepare('INSERT INTO frozen_guesses VALUES (?, ?, ?, ?, ?)');
  guesses.forEach(({ id, hash, value }, place) =>
    insert.run(audit.batch, id, place, hash, JSON.stringify(value)),
  );
}

export function saveCertificate(
  db: Database,
  act: number,
  { batch, head, mostWrong }: Pick<StoredAudit, 'batch' | 'head' | 'mostWrong'>,
): void {
  db.prepare('INSERT INTO certificates VALUES (?, ?, ?, ?)').run(act, batch, head, mostWrong);
}

export function populationOf(db: Database, batch: number): number[] {
  return column(db, 'SELECT item_id FROM frozen_guesses WHERE batch_id = ?', batch);
}

const AUDITED = "SELECT item_id FROM picks WHERE batch_id = :batch AND role = 'audit'";

/** The items whose last word from this audit's model is a label. SQLite takes the kind from the row that has the maximum. */
const STATED = `SELECT item_id FROM (
  SELECT item_id, kind, max(id) FROM statements WHERE batch_id = :batch AND authority = 'model' GROUP BY item_id
) WHERE kind = 'label'`;

/** The owner has taken a model's label off these. */
const REJECTED = `SELECT item_id FROM statements AS clearing WHERE kind = 'clear' AND EXISTS (
  SELECT 1 FROM statements WHERE item_id = clearing.item_id AND authority = 'model' AND act_id < clearing.act_id
)`;

function guessesWhere(
  db: Database,
  condition: string,
  parameters: { batch: number; head?: number },
): FrozenGuess[] {
  return db
    .prepare<[typeof parameters], FrozenGuess>(
      `SELECT item_id AS id, place, value ->> '$' AS value FROM frozen_guesses AS guess
       WHERE batch_id = :batch AND ${condition} ORDER BY place`,
    )
    .all(parameters);
}

/** Each with the label that people have given it, if they have and its picture is still the one that was guessed. */
export function auditedGuesses(db: Database, batch: number): (FrozenGuess & { label: Label | null })[] {
  const labelOf = db
    .prepare<[number, number], Label>(
      `SELECT known_labels.value ->> '$' FROM frozen_guesses JOIN items USING (hash) JOIN known_labels ON known_labels.item_id = id
       WHERE batch_id = ? AND frozen_guesses.item_id = ? ORDER BY id <> frozen_guesses.item_id`,
    )
    .pluck();
  return guessesWhere(db, `item_id IN (${AUDITED})`, { batch }).map((guess) => ({
    ...guess,
    label: labelOf.get(batch, guess.id) ?? null,
  }));
}

/** Those before `head` that may become labels: unchanged, in the pool, and not meant for people. */
export function openGuesses(db: Database, batch: number, head: number): FrozenGuess[] {
  return guessesWhere(
    db,
    `place < :head AND EXISTS (SELECT 1 FROM pool WHERE id = guess.item_id AND hash = guess.hash)
     AND item_id NOT IN (${AUDITED} UNION SELECT item_id FROM decisions UNION ${REJECTED})`,
    { batch, head },
  );
}

/** Those from `head` on that have become labels. */
export function statedGuesses(db: Database, batch: number, head: number): FrozenGuess[] {
  return guessesWhere(db, `place >= :head AND item_id IN (${STATED})`, { batch, head });
}
