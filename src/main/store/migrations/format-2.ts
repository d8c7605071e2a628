// From format 1. It calls none of the store's own code, which will change while this must not.
import { hash } from 'node:crypto';
import type { Database } from '../database';
import { carryRecord } from './format-2-record';
import { ALTERED_TABLES, NEW_TABLES, VIEWS_AND_TRIGGERS } from './format-2-tables';

const REPLACED = [
  'answers',
  'labels',
  'deliveries',
  'label_sources',
  'offered_classes',
  'edits',
  'ranking_context',
  'project',
];
const VIEWS = ['pool', 'excluded_items', 'unlabeled', 'pending_items', 'test_items', 'current_labels'];

export function toFormat2(db: Database): void {
  db.exec(
    'CREATE TABLE old_current AS SELECT * FROM current_labels; CREATE INDEX old_current_by_item ON old_current (item_id)',
  );
  for (const view of VIEWS) db.exec(`DROP VIEW ${view}`);
  for (const table of REPLACED) db.exec(`ALTER TABLE ${table} RENAME TO old_${table}`);
  db.exec(ALTERED_TABLES);
  db.exec(NEW_TABLES);
  db.exec(SETTINGS_AND_SOURCES);
  carryRecord(db);
  carryPicks(db);
  db.exec(VIEWS_AND_TRIGGERS);
  db.exec(DRAFT);
  for (const table of [...REPLACED, 'current']) db.exec(`DROP TABLE old_${table}`);
  db.exec('ALTER TABLE batches DROP COLUMN stale; ALTER TABLE batches DROP COLUMN fingerprint');
}

const SETTINGS_AND_SOURCES = `
  INSERT INTO project (salt, unread, revision, last_item_of_format_1)
    SELECT salt, unread, revision, (SELECT coalesce(max(id), 0) FROM items) FROM old_project;
  INSERT INTO embeddings SELECT 'main', extractor FROM old_project WHERE extractor IS NOT NULL;
  UPDATE sources SET in_pool = 1 WHERE id = (SELECT pool_root_id FROM old_project);

  INSERT INTO label_sources (id, kind, location, source_id, content, unused, unused_count)
    SELECT id, kind, location, root_id, fingerprint,
      (SELECT json_group_array(json(value)) FROM json_each(unused) WHERE key < 200), json_array_length(unused)
    FROM old_label_sources;
  INSERT INTO label_sources (kind, location) SELECT value, value FROM json_each('["window", "received"]')
    WHERE value NOT IN (SELECT kind FROM label_sources) AND EXISTS (SELECT 1 FROM old_edits UNION SELECT 1 FROM old_answers);

  -- As they were, so that every label is the same.
  INSERT INTO labels
    SELECT item_id, source_id, iif(kind = 'received', 'vendor', 'owner'), json_quote(old_labels.class),
      iif(kind = 'received', received, old_labels.id = precedence)
    FROM old_labels JOIN old_current USING (item_id)
    JOIN old_label_sources ON old_label_sources.id = source_id;
`;

function carryPicks(db: Database): void {
  const salt = db.prepare('SELECT salt FROM project').pluck().get();
  db.function(
    'key_of_format_1',
    (itemId) => `k${hash('sha256', JSON.stringify([salt, itemId])).slice(0, 12)}`,
  );
  db.exec(`
    UPDATE picks SET key = key_of_format_1(item_id) WHERE batch_id IN (SELECT id FROM batches WHERE state <> 'draft');

    -- Cancelling made the role of each unlabeled pick 'train'. The test sample is the first picks, and the checks the next.
    UPDATE picks SET role = iif(rank <= settings ->> 'testSample', 'test', 'check') FROM batches
    WHERE batches.id = batch_id AND state = 'cancelled' AND item_id NOT IN (SELECT item_id FROM labels)
      AND rank <= (settings ->> 'testSample') + (settings ->> 'checks');

    UPDATE picks SET truth = (
      SELECT json_quote(CAST(classes.id AS TEXT)) FROM old_current JOIN classes ON name = class
      WHERE old_current.item_id = picks.item_id AND NOT received
    ) WHERE role = 'check' AND key IS NOT NULL;
  `);
}

/** Its inputs have no fingerprint, so it is current for as long as the project's revision is. */
const DRAFT = `
  INSERT INTO draft
    SELECT iif(stale, 'stale', 'revision ' || (SELECT revision FROM project)), NULL, fingerprint,
      json_object(
        'kept', json((SELECT json_group_array(item_id ORDER BY decisions.id) FROM decisions CROSS JOIN pool ON pool.id = item_id WHERE decision = 'keep')),
        'excluded', json((SELECT json_group_array(id ORDER BY id) FROM excluded_items CROSS JOIN unlabeled USING (id))),
        'test', json((SELECT json_group_array(item_id ORDER BY rank) FROM picks WHERE batch_id = batches.id AND role = 'test')),
        'checks', json((SELECT json_group_array(item_id ORDER BY rank) FROM picks WHERE batch_id = batches.id AND role = 'check'))
      ),
      context.decisions, fit
    FROM batches, old_ranking_context AS context WHERE state = 'draft';
`;
