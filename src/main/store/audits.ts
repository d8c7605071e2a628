import type { Label } from '../domain/labels/label';
import type { Audit, ClassSample } from '../domain/results/audit';
import { floatsOf, type Database } from './database';
import { labelJson, type StoredLabel } from './label-values';
import { withShapesById } from './labels';
import { sql, type Sql } from './sql';

/** How far down its order the model's labels go, how many of them may be wrong, and the thresholds that they obey. */
export interface StoredCertificate {
  prefix: number;
  mostWrong: number;
  thresholds: [label: number, least: number][];
}

export interface NewAudit extends Audit {
  batch: number;
  population: number;
  /** How many of those no class holds back. */
  open: number;
  /** Those were drawn by lot instead. */
  isByLot: 0 | 1;
  allowance: number;
  risk: number;
  /** In the order that rivals and thresholds number. */
  classes: { value: StoredLabel; labels: number; drawn: ClassSample; holdsBack: number }[];
}

export type StoredAudit = NewAudit & StoredCertificate & { isDraft: 0 | 1 };

export interface FrozenGuess {
  id: number;
  place: number;
  value: StoredLabel;
  /** The most plausible other classes. Null unless it is open, and there is a promise for each class. */
  rivals: Record<'classes' | 'plausibilities', ArrayLike<number>> | null;
}

/** The newest first, a draft's too. */
export function allAudits(db: Database): StoredAudit[] {
  return db.rows`SELECT batch_id AS batch, max_error AS maxError, max_class_loss AS maxClassLoss,
      population, open, is_by_lot AS isByLot, covers, allowance, risk, saves, classes AS "classes:json",
      batch_id IN (SELECT id FROM batches WHERE state = 'draft') AS isDraft, coalesce(prefix, 0) AS prefix,
      coalesce(most_wrong, 0) AS mostWrong, coalesce(thresholds, '[]') AS "thresholds:json"
    FROM audits
    LEFT JOIN (SELECT batch_id, prefix, most_wrong, thresholds, max(act_id) FROM certificates GROUP BY 1)
    USING (batch_id)
    ORDER BY batch_id DESC`;
}

/** The guesses are in the order of their places. */
export function saveAudit(
  db: Database,
  audit: NewAudit,
  guesses: (Omit<FrozenGuess, 'place'> & { hash: string })[],
): void {
  db.prepare(
    `INSERT INTO audits
     VALUES (:batch, :maxError, :population, :covers, :allowance, :saves, :maxClassLoss, :risk, :open, :isByLot,
       :classes)`,
  ).run({ ...audit, classes: JSON.stringify(audit.classes) });
  const insert = db.prepare('INSERT INTO frozen_guesses VALUES (?, ?, ?, ?, ?, ?)');
  guesses.forEach(({ id, hash, value, rivals }, place) => {
    const floats =
      rivals && Float32Array.of(...Array.from(rivals.classes), ...Array.from(rivals.plausibilities));
    insert.run(audit.batch, id, place, hash, labelJson(value), floats && Buffer.from(floats.buffer));
  });
}

export function saveCertificate(
  db: Database,
  act: number,
  batch: number,
  { prefix, mostWrong, thresholds }: StoredCertificate,
): void {
  db.run`INSERT INTO certificates VALUES (${act}, ${batch}, ${prefix}, ${mostWrong}, ${JSON.stringify(thresholds)})`;
}

export function populationOf(db: Database, batch: number): number[] {
  return db.values`SELECT item_id FROM frozen_guesses WHERE batch_id = ${batch}`;
}

const auditedIn = (batch: number): Sql =>
  sql`SELECT item_id FROM picks WHERE batch_id = ${batch} AND role = 'audit'`;

/** The owner has taken a model's label off these. */
const REJECTED = sql`SELECT item_id FROM statements AS clearing WHERE kind = 'clear' AND EXISTS (
  SELECT 1 FROM statements WHERE item_id = clearing.item_id AND authority = 'model' AND act_id < clearing.act_id
)`;

function guessesWhere(db: Database, batch: number, condition: Sql): FrozenGuess[] {
  type Row = Omit<FrozenGuess, 'rivals'> & { rivals: Buffer | null };
  const rows = db.rows<Row>`SELECT item_id AS id, place, value AS "value:json", rivals
    FROM frozen_guesses AS guess WHERE batch_id = ${batch} AND ${condition} ORDER BY place`;
  return rows.map(({ rivals, ...guess }) => {
    const floats = rivals && floatsOf(rivals);
    const listed = (floats?.length ?? 0) / 2;
    return {
      ...guess,
      rivals: floats && { classes: floats.subarray(0, listed), plausibilities: floats.subarray(listed) },
    };
  });
}

/** Each with the label that people have given it, if they have and its picture is still the one that was guessed. */
export function auditedGuesses(db: Database, batch: number): (FrozenGuess & { label: Label | null })[] {
  // Of identical files, its own label comes last, and so prevails.
  const labels = withShapesById(
    db,
    db.pairs`SELECT guess.item_id, known_labels.value AS "label:json"
    FROM frozen_guesses AS guess CROSS JOIN items USING (hash)
    CROSS JOIN known_labels ON known_labels.item_id = id
    WHERE batch_id = ${batch} AND guess.item_id IN (${auditedIn(batch)}) ORDER BY id = guess.item_id, id DESC`,
  );
  return guessesWhere(db, batch, sql`item_id IN (${auditedIn(batch)})`).map((guess) => ({
    ...guess,
    label: labels.get(guess.id) ?? null,
  }));
}

/** Those before `prefix` that may become labels: unchanged, in the pool, and not meant for people. */
export function openGuesses(db: Database, batch: number, prefix: number): FrozenGuess[] {
  const isOpen = sql`place < ${prefix} AND EXISTS (SELECT 1 FROM pool WHERE id = guess.item_id AND hash = guess.hash)
    AND item_id NOT IN (${auditedIn(batch)} UNION SELECT item_id FROM decisions UNION ${REJECTED})`;
  return guessesWhere(db, batch, isOpen);
}

/** Those whose last word from this audit's model is a label. SQLite takes the kind from the row that has the maximum. */
export function statedGuesses(db: Database, batch: number): FrozenGuess[] {
  const last = sql`SELECT item_id, kind, max(id) FROM statements
    WHERE batch_id = ${batch} AND authority = 'model' GROUP BY item_id`;
  return guessesWhere(db, batch, sql`item_id IN (SELECT item_id FROM (${last}) WHERE kind = 'label')`);
}
