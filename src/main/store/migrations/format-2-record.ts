// Makes acts and statements of format 1's labels, edits and deliveries.
import type { Database } from '../database';

type Change = [itemId: number, value: string | null];
interface OldEdit {
  summary: string;
  of: 'labels' | 'decisions';
  /** They undo it. */
  changes: Change[];
}

/**
 * In format 1 the label with the highest id won. So the labels of files go before or after all edits, as they were
 * older or newer than the item's label in the window.
 */
export function carryRecord(db: Database): void {
  const edits = db
    .prepare<[], { summary: string; inverse: string }>('SELECT * FROM old_edits ORDER BY id')
    .all()
    .map(({ summary, inverse }): OldEdit => ({ ...(JSON.parse(inverse) as OldEdit), summary }));
  carryClasses(
    db,
    edits.flatMap(({ of, changes }) => (of === 'labels' ? changes.flatMap(([, name]) => name ?? []) : [])),
  );
  carryFileLabels(db, 'NOT');
  carryEdits(db, edits);
  carryFileLabels(db, '');
  carryDeliveries(db);
  db.exec('UPDATE project SET last_act_of_format_1 = (SELECT max(id) FROM acts)');
}

const valueOf = (name: string): string =>
  `(SELECT json_quote(CAST(id AS TEXT)) FROM classes WHERE name = ${name})`;
const labelSourceOf = (kind: string): string => `(SELECT id FROM label_sources WHERE kind = '${kind}')`;
const STATE =
  'INSERT INTO statements (act_id, item_id, label_source_id, authority, author, kind, value, said, batch_id)';

function addAct(db: Database, kind: string, summary: string, at: string | null = null): number | bigint {
  return db.prepare('INSERT INTO acts (kind, summary, at) VALUES (?, ?, ?)').run(kind, summary, at)
    .lastInsertRowid;
}

function carryClasses(db: Database, undone: string[]): void {
  db.prepare(
    `INSERT INTO classes (name) SELECT class FROM old_labels UNION SELECT name FROM old_offered_classes
       UNION SELECT class FROM old_answers WHERE class IS NOT NULL UNION SELECT value FROM json_each(?)`,
  ).run(JSON.stringify(undone));
  db.exec(`CREATE INDEX classes_by_name ON classes (name);
    INSERT INTO offered_classes SELECT NULL, id, name FROM old_offered_classes JOIN classes USING (name)`);

  // The digits that the window gave them.
  const names = db.prepare<[], string>('SELECT DISTINCT class FROM old_current').pluck().all();
  const others = names
    .filter((name) => !/^\d$/.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  for (const digit of '1234567890')
    db.prepare('UPDATE classes SET digit = ? WHERE name = ?').run(
      digit,
      names.includes(digit) ? digit : (others.shift() ?? null),
    );
}

function carryFileLabels(db: Database, not: 'NOT' | ''): void {
  db.prepare(
    `${STATE} SELECT ?, item_id, source_id, 'owner', '', 'label', ${valueOf('class')}, class, NULL FROM old_labels AS label
     WHERE source_id IN (SELECT id FROM label_sources WHERE kind IN ('folder', 'table')) AND ${not} EXISTS (
       SELECT 1 FROM old_labels WHERE item_id = label.item_id AND source_id = ${labelSourceOf('window')} AND id < label.id
     ) ORDER BY id`,
  ).run(addAct(db, 'reading', 'Labels from files'));
}

/** What each edit said is found by undoing them in turn, from the last. */
function carryEdits(db: Database, edits: OldEdit[]): void {
  const held = new Map(
    db
      .prepare<[], Change>(
        `SELECT item_id, class FROM old_labels WHERE source_id = ${labelSourceOf('window')}`,
      )
      .raw()
      .all(),
  );
  const said = new Map<OldEdit, Change[]>();
  for (const edit of edits.filter(({ of }) => of === 'labels').reverse()) {
    said.set(
      edit,
      edit.changes.map(([id]) => [id, held.get(id) ?? null]),
    );
    for (const [id, name] of edit.changes) held.set(id, name);
  }

  const state = db.prepare(
    `${STATE} VALUES (:act, :id, ${labelSourceOf('window')}, 'owner', '', iif(:name IS NULL, 'withdraw', 'label'), ${valueOf(':name')}, :name, NULL)`,
  );
  // Format 1 forgot all but the last thousand edits.
  const forgotten = addAct(db, 'reading', 'Earlier labels');
  for (const [id, name] of held) if (name !== null) state.run({ act: forgotten, id, name });
  for (const edit of edits) {
    const act = addAct(db, 'edit', edit.summary);
    for (const [id, name] of said.get(edit) ?? []) state.run({ act, id, name });
    if (edit.of === 'decisions')
      db.prepare('UPDATE acts SET earlier_decisions = ? WHERE id = ?').run(JSON.stringify(edit.changes), act);
  }
}

function carryDeliveries(db: Database): void {
  const deliveries = db.prepare<[], { id: number; file: string; received_at: string }>(
    'SELECT * FROM old_deliveries ORDER BY id',
  );
  for (const { id, file, received_at: at } of deliveries.all()) {
    const act = addAct(db, 'delivery', file, at);
    db.prepare(
      'INSERT INTO deliveries (id, act_id, file, format) SELECT id, ?, file, format FROM old_deliveries WHERE id = ?',
    ).run(act, id);
    db.prepare(
      `${STATE} SELECT ?, item_id, ${labelSourceOf('received')}, 'vendor', annotator, iif(class IS NULL, 'skip', 'label'), ${valueOf('class')}, class, batch_id
       FROM old_answers WHERE delivery_id = ? ORDER BY rowid`,
    ).run(act, id);
  }
  // The number of a delivery that was undone is not used again.
  db.exec(`DELETE FROM sqlite_sequence WHERE name = 'deliveries';
    INSERT INTO sqlite_sequence SELECT 'deliveries', seq FROM sqlite_sequence WHERE name = 'old_deliveries'`);
}
