import type { Label } from '../domain/labels/label';
import { labelJson, labelParser, type StoredLabel } from './label-values';
import type { Database } from 'better-sqlite3';
import type { Audit, ClassSample } from '../domain/results/audit';
import { column, floatsOf } from './database';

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
  return db
    .prepare<[], Omit<StoredAudit, 'classes' | 'thresholds'> & Record<'classes' | 'thresholds', string>>(
      `SELECT batch_id AS batch, max_error AS maxError, max_class_loss AS maxClassLoss, population, open, covers,
         allowance, risk, saves, classes, batch_id IN (SELECT id FROM batches WHERE state = 'draft') AS isDraft,
         coalesce(prefix, 0) AS prefix, coalesce(most_wrong, 0) AS mostWrong, coalesce(thresholds, '[]') AS thresholds
       FROM audits
       LEFT JOIN (SELECT batch_id, prefix, most_wrong, thresholds, max(act_id) FROM certificates GROUP BY 1) USING (batch_id)
       ORDER BY batch_id DESC`,
    )
    .all()
    .map((row) => ({
      ...row,
      classes: JSON.parse(row.classes) as StoredAudit['classes'],
      thresholds: JSON.parse(row.thresholds) as StoredAudit['thresholds'],
    }));
}

/** The guesses are in the order of their places. */
export function saveAudit(
  db: Database,
  audit: NewAudit,
  guesses: (Omit<FrozenGuess, 'place'> & { hash: string })[],
): void {
  db.prepare(
    `INSERT INTO audits
     VALUES (:batch, :maxError, :population, :covers, :allowance, :saves, :maxClassLoss, :risk, :open, :classes)`,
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
  db.prepare('INSERT INTO certificates VALUES (?, ?, ?, ?, ?)').run(
    act,
    batch,
    prefix,
    mostWrong,
    JSON.stringify(thresholds),
  );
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
  parameters: { batch: number; prefix?: number },
): FrozenGuess[] {
  const parse = labelParser<StoredLabel>();
  return db
    .prepare<
      [typeof parameters],
      Omit<FrozenGuess, 'value' | 'rivals'> & { value: string; rivals: Buffer | null }
    >(
      `SELECT item_id AS id, place, value, rivals FROM frozen_guesses AS guess
       WHERE batch_id = :batch AND ${condition} ORDER BY place`,
    )
    .all(parameters)
    .map(({ rivals, ...guess }) => {
      const floats = rivals && floatsOf(rivals);
      const listed = (floats?.length ?? 0) / 2;
      return {
        ...guess,
        value: parse(guess.value),
        rivals: floats && { classes: floats.subarray(0, listed), plausibilities: floats.subarray(listed) },
      };
    });
}

/** Each with the label that people have given it, if they have and its picture is still the one that was guessed. */
export function auditedGuesses(db: Database, batch: number): (FrozenGuess & { label: Label | null })[] {
  const parse = labelParser<Label>();
  const labelOf = db
    .prepare<[number, number], string>(
      `SELECT known_labels.value FROM frozen_guesses JOIN items USING (hash) JOIN known_labels ON known_labels.item_id = id
       WHERE batch_id = ? AND frozen_guesses.item_id = ? ORDER BY id <> frozen_guesses.item_id`,
    )
    .pluck();
  return guessesWhere(db, `item_id IN (${AUDITED})`, { batch }).map((guess) => ({
    ...guess,
    label: parse(labelOf.get(batch, guess.id) ?? null),
  }));
}

/** Those before `prefix` that may become labels: unchanged, in the pool, and not meant for people. */
export function openGuesses(db: Database, batch: number, prefix: number): FrozenGuess[] {
  return guessesWhere(
    db,
    `place < :prefix AND EXISTS (SELECT 1 FROM pool WHERE id = guess.item_id AND hash = guess.hash)
     AND item_id NOT IN (${AUDITED} UNION SELECT item_id FROM decisions UNION ${REJECTED})`,
    { batch, prefix },
  );
}

/** Those that have become labels. */
export function statedGuesses(db: Database, batch: number): FrozenGuess[] {
  return guessesWhere(db, `item_id IN (${STATED})`, { batch });
}
