export const ROLES = `
  -- The picks of the draft that were labeled with no export, by hand or from a file. A copy's label counts.
  CREATE VIEW labeled_draft_picks AS
    SELECT batches.id AS batch_id, item_id, role, settings ->> 'strategy' AS strategy
    FROM batches CROSS JOIN picks ON batch_id = batches.id CROSS JOIN items AS picked ON picked.id = item_id
    WHERE state = 'draft' AND rank <= size AND role IN ('train', 'test') AND EXISTS (
      SELECT 1 FROM items AS same CROSS JOIN known_labels ON known_labels.item_id = same.id
      CROSS JOIN statements ON statements.item_id = same.id
      WHERE same.hash = picked.hash AND kind = 'label' AND statements.batch_id IS NULL
    );

  -- Those of the drafts that have been replaced. Such a draft has given its number to the next.
  CREATE TABLE past_draft_picks (
    batch_id INTEGER NOT NULL,
    item_id INTEGER PRIMARY KEY REFERENCES items,
    role TEXT NOT NULL,
    strategy TEXT NOT NULL
  ) STRICT;

  -- The turn orders them among the batches.
  CREATE VIEW own_picks AS
    SELECT item_id, role, strategy, batch_id AS turn FROM labeled_draft_picks
    UNION ALL SELECT item_id, role, strategy, batch_id - 0.5 FROM past_draft_picks;

  -- A picture has the role that it was last bought or labeled for. SQLite takes the role from the row that has the maximum.
  CREATE VIEW test_roles AS
    SELECT id, turn FROM (
      SELECT hash, role, max(turn) AS turn FROM (
        SELECT item_id, role, batch_id AS turn FROM sent_picks WHERE role <> 'check'
        UNION ALL SELECT item_id, role, turn FROM own_picks
      ) JOIN items ON items.id = item_id GROUP BY hash
    ) CROSS JOIN items USING (hash) WHERE role = 'test';

  -- Format 2 drew its test samples with no regard to bursts. Such an image trains if its burst does, since to hold the
  -- burst out could take most of a project's labels from its model.
  ALTER TABLE project ADD COLUMN last_batch_of_format_2 INTEGER NOT NULL DEFAULT 0;
  UPDATE project SET last_batch_of_format_2 = (SELECT coalesce(max(id), 0) FROM batches);
  DROP VIEW test_items;
  CREATE VIEW test_items AS
    SELECT id FROM test_roles
    WHERE turn > (SELECT last_batch_of_format_2 FROM project) OR id NOT IN (
      SELECT item_id FROM bursts WHERE first_id IN (
        SELECT first_id FROM known_labels CROSS JOIN bursts USING (item_id)
        WHERE item_id NOT IN (SELECT id FROM test_roles UNION SELECT id FROM held_out_items)
      )
    );

  -- The replaced drafts whose groups stay held out. A draft's groups are under a negative id, which no batch can take.
  CREATE TABLE past_holding_drafts (id INTEGER PRIMARY KEY CHECK (id < 0), attribute TEXT NOT NULL) STRICT;
  CREATE VIEW draft_holding_id AS SELECT -1 - count(*) AS id FROM past_holding_drafts;

  -- The members of the groups that a test sample was drawn from: by a batch, the draft, or one of those.
  CREATE TEMP TABLE old_held_out AS SELECT * FROM held_out;
  DROP TABLE held_out;
  CREATE TABLE held_out (
    batch_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL REFERENCES items,
    group_name TEXT NOT NULL,
    PRIMARY KEY (batch_id, item_id)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO held_out SELECT * FROM old_held_out;
  DROP TABLE old_held_out;

  -- Cancelling frees the groups, unless some of their test sample has come back. A draft holds them from its first test label.
  DROP VIEW holding_batches;
  CREATE VIEW holding_batches AS
    SELECT id, settings ->> 'holdOutBy' AS attribute FROM batches
    WHERE id IN (SELECT batch_id FROM held_out WHERE batch_id = batches.id LIMIT 1) AND (
      state = 'sent'
      OR EXISTS (SELECT 1 FROM picks CROSS JOIN known_labels USING (item_id) WHERE batch_id = batches.id AND role = 'test')
    )
    UNION ALL SELECT (SELECT id FROM draft_holding_id), settings ->> 'holdOutBy' FROM batches
    WHERE state = 'draft' AND EXISTS (SELECT 1 FROM held_out WHERE batch_id IN draft_holding_id)
      AND EXISTS (SELECT 1 FROM labeled_draft_picks WHERE role = 'test')
    UNION ALL SELECT id, attribute FROM past_holding_drafts;
`;
