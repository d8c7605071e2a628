const OWN_DRAFTS = `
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
  DROP VIEW test_items;
  CREATE VIEW test_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM (
        SELECT hash, role, max(turn) FROM (
          SELECT item_id, role, batch_id AS turn FROM sent_picks WHERE role <> 'check'
          UNION ALL SELECT item_id, role, turn FROM own_picks
        ) JOIN items ON items.id = item_id GROUP BY hash
      ) WHERE role = 'test'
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

const CLASS_NUMBERS = `
  -- The classes of the YOLO and COCO exports, which a detector's output names by number. Rows are only added.
  CREATE TABLE class_numbers (
    yolo_number INTEGER PRIMARY KEY,
    -- Null until it has been exported as COCO
    coco_id INTEGER UNIQUE,
    -- Null for a name that only the list of the project's labels has
    class_id INTEGER REFERENCES classes,
    name TEXT NOT NULL
  ) STRICT;
`;

export const ROLES = OWN_DRAFTS + CLASS_NUMBERS;
