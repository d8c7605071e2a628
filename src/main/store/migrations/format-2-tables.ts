// What format 2 adds to format 1, and what it has in another shape.

export const NEW_TABLES = `
  CREATE TABLE project (
    -- Random. It makes export keys differ between projects.
    salt TEXT NOT NULL,
    -- What a label is
    task TEXT NOT NULL DEFAULT 'classes',
    task_is_chosen INTEGER NOT NULL DEFAULT 0,
    -- JSON: where the user's own model's predictions came from
    prediction_source TEXT,
    -- Seconds between the frames that a clip gives
    frames_every REAL NOT NULL DEFAULT 1,
    -- Files of the pool that a stopped pass has not reached
    unread INTEGER NOT NULL,
    -- It grows whenever the items, their features or the labels change.
    revision INTEGER NOT NULL,
    -- The last item and the last act that came from format 1, which had other keys and scored checks otherwise
    last_item_of_format_1 INTEGER NOT NULL,
    last_act_of_format_1 INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- The extractor is JSON.
  CREATE TABLE embeddings (name TEXT PRIMARY KEY, extractor TEXT NOT NULL) STRICT;

  CREATE TABLE remarks (
    hash TEXT PRIMARY KEY,
    remark TEXT NOT NULL CHECK (remark IN ('stretched', 'flat'))
  ) STRICT, WITHOUT ROWID;
  -- What a camera wrote in a file. The time is its clock's, in milliseconds, as if that were UTC.
  CREATE TABLE captures (
    hash TEXT PRIMARY KEY,
    taken REAL,
    camera TEXT,
    latitude REAL,
    longitude REAL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE metadata_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    location TEXT NOT NULL UNIQUE,
    -- Fingerprints: of the file and the items that it was joined to, and of the columns that came of it
    inputs TEXT NOT NULL,
    content TEXT NOT NULL,
    -- JSON: what matched, and what did not
    report TEXT NOT NULL
  ) STRICT;

  CREATE TABLE metadata_columns (
    table_id INTEGER NOT NULL REFERENCES metadata_tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('text', 'number', 'time')),
    -- JSON: a text column's different values
    texts TEXT NOT NULL,
    -- Float64 by item id: the value, or its place among the texts. NaN for none.
    data BLOB NOT NULL
  ) STRICT;

  -- The members of the groups that a sent batch drew its test sample from
  CREATE TABLE held_out (
    batch_id INTEGER NOT NULL REFERENCES batches,
    item_id INTEGER NOT NULL REFERENCES items,
    group_name TEXT NOT NULL,
    PRIMARY KEY (batch_id, item_id)
  ) STRICT, WITHOUT ROWID;

  -- Something that was done, in the order of the ids. To undo it is to delete it.
  CREATE TABLE acts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The owner's edit, a reading of a folder or table of labels, or a vendor's delivery
    kind TEXT NOT NULL CHECK (kind IN ('edit', 'reading', 'delivery')),
    summary TEXT NOT NULL,
    -- Null if it is not known
    at TEXT,
    -- JSON: the decisions that it replaced, as pairs of an item and a decision or null
    earlier_decisions TEXT
  ) STRICT;
  CREATE INDEX acts_by_kind ON acts (kind);

  CREATE TABLE label_sources (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL,
    -- Where its images are, if they are not the pool's
    source_id INTEGER REFERENCES sources,
    -- Of a table's rows, and of the pool that they were last matched in
    content TEXT,
    matched_in TEXT,
    -- JSON: the columns and the encoding, as far as the owner has chosen them
    choices TEXT NOT NULL DEFAULT '{}',
    -- JSON: the first of the entries that gave no label, and why
    unused TEXT NOT NULL DEFAULT '[]',
    unused_count INTEGER NOT NULL DEFAULT 0,
    removed_by INTEGER REFERENCES acts ON DELETE SET NULL
  ) STRICT;

  -- A table's name for an image stays with the item that it first matched.
  CREATE TABLE bindings (
    label_source_id INTEGER NOT NULL REFERENCES label_sources,
    name TEXT NOT NULL,
    item_id INTEGER NOT NULL REFERENCES items,
    PRIMARY KEY (label_source_id, name)
  ) STRICT, WITHOUT ROWID;

  -- All that anyone has said of a label. A row is never changed.
  CREATE TABLE statements (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL REFERENCES acts ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES items,
    label_source_id INTEGER NOT NULL REFERENCES label_sources,
    authority TEXT NOT NULL CHECK (authority IN ('owner', 'vendor', 'model')),
    -- Empty if none is named
    author TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('label', 'skip', 'withdraw', 'clear')),
    -- JSON, by the task, with the ids of classes for their names
    value TEXT,
    -- As it was spelled
    said TEXT,
    -- The export that it answers
    batch_id INTEGER REFERENCES batches
  ) STRICT;
  CREATE INDEX statements_by_item ON statements (item_id);
  CREATE INDEX statements_by_act ON statements (act_id);
  CREATE INDEX statements_by_label_source ON statements (label_source_id, value);

  CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    act_id INTEGER NOT NULL UNIQUE REFERENCES acts ON DELETE CASCADE,
    file TEXT NOT NULL,
    format TEXT NOT NULL,
    annotator TEXT,
    -- Of its entries, whatever their order. Null if it is from format 1.
    content TEXT,
    -- JSON: the names of its entries that have matched no item so far
    unmatched TEXT NOT NULL DEFAULT '[]'
  ) STRICT;

  -- With its first name. Rows that have the same name after the edits are one class.
  CREATE TABLE classes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, digit TEXT UNIQUE) STRICT;

  -- Null leaves a field as it was.
  CREATE TABLE class_edits (
    act_id INTEGER NOT NULL REFERENCES acts ON DELETE CASCADE,
    class_id INTEGER NOT NULL REFERENCES classes,
    name TEXT,
    description TEXT
  ) STRICT;

  -- With the names that the package had for them. The batch is null if it is from format 1.
  CREATE TABLE offered_classes (
    batch_id INTEGER REFERENCES batches,
    class_id INTEGER NOT NULL REFERENCES classes,
    name TEXT NOT NULL,
    UNIQUE (batch_id, name)
  ) STRICT;

  -- The labeled images that a package showed
  CREATE TABLE examples (
    batch_id INTEGER NOT NULL REFERENCES batches,
    item_id INTEGER NOT NULL REFERENCES items,
    PRIMARY KEY (batch_id, item_id)
  ) STRICT, WITHOUT ROWID;

  -- Derived from the statements: the label that each source gives an item, and the one that stands.
  CREATE TABLE labels (
    item_id INTEGER NOT NULL REFERENCES items,
    label_source_id INTEGER NOT NULL REFERENCES label_sources,
    authority TEXT NOT NULL,
    -- JSON, by the task
    value TEXT NOT NULL,
    stands INTEGER NOT NULL,
    PRIMARY KEY (item_id, label_source_id)
  ) STRICT, WITHOUT ROWID;

  -- Items whose labels have to be derived again. It is empty outside a transaction.
  CREATE TABLE touched_items (item_id INTEGER PRIMARY KEY) STRICT;

  -- The rest of the batch whose state is 'draft': one row, while there is one
  CREATE TABLE draft (
    -- Fingerprints: of the items, features and labels; of the price table, if any; and of the settings and costs
    inputs TEXT NOT NULL,
    prices TEXT,
    ranking_key TEXT NOT NULL,
    -- JSON: the constraints that its picks obey, and those that the strategy was told of
    constraints TEXT NOT NULL,
    ranked_with TEXT NOT NULL,
    -- JSON: how well the strategy's model fits, or the JSON null
    fit TEXT NOT NULL
  ) STRICT;

  -- What the user's own model says, as JSON. It is never a label.
  CREATE TABLE predictions (item_id INTEGER PRIMARY KEY REFERENCES items, value TEXT NOT NULL) STRICT;

  -- The batches that are audits of a model
  CREATE TABLE audits (
    batch_id INTEGER PRIMARY KEY REFERENCES batches ON DELETE CASCADE,
    max_error REAL NOT NULL,
    -- How many items it is drawn from; and with those of the earlier audits whose labels stood
    population INTEGER NOT NULL,
    covers INTEGER NOT NULL,
    -- How many the model may label wrongly, and how many it was expected to label
    allowance INTEGER NOT NULL,
    saves INTEGER NOT NULL
  ) STRICT;

  -- The frozen model: what it said of each item of the population, the surest first
  CREATE TABLE frozen_guesses (
    batch_id INTEGER NOT NULL REFERENCES audits ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES items,
    place INTEGER NOT NULL,
    -- The item's, at the time
    hash TEXT NOT NULL,
    -- Like a statement's
    value TEXT NOT NULL,
    PRIMARY KEY (batch_id, item_id)
  ) STRICT, WITHOUT ROWID;

  -- How far down its order an act let an audit's model label. Each audit's last one holds.
  CREATE TABLE certificates (
    act_id INTEGER NOT NULL REFERENCES acts ON DELETE CASCADE,
    batch_id INTEGER NOT NULL REFERENCES audits,
    head INTEGER NOT NULL,
    most_wrong INTEGER NOT NULL
  ) STRICT;
`;

export const ALTERED_TABLES = `
  ALTER TABLE roots RENAME TO sources;
  ALTER TABLE sources ADD COLUMN in_pool INTEGER NOT NULL DEFAULT 0;
  -- Its disk was not there at the last look, and the rest of the pool's were.
  ALTER TABLE sources ADD COLUMN is_away INTEGER NOT NULL DEFAULT 0;
  -- It grows whenever its items change.
  ALTER TABLE sources ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE skipped_files RENAME COLUMN root_id TO source_id;
  ALTER TABLE items RENAME COLUMN root_id TO source_id;
  

  -- A spare is excluded by itself, as a duplicate of an image that stays. The other two hold for all identical files.
  CREATE TABLE new_decisions (
    id INTEGER PRIMARY KEY,
    item_id INTEGER NOT NULL UNIQUE REFERENCES items,
    decision TEXT NOT NULL CHECK (decision IN ('keep', 'exclude', 'spare'))
  ) STRICT;
  INSERT INTO new_decisions SELECT * FROM decisions;
  DROP TABLE decisions;
  ALTER TABLE new_decisions RENAME TO decisions;

  ALTER TABLE batches RENAME COLUMN budget TO size;
  ALTER TABLE batches RENAME COLUMN asked TO budget;
  -- JSON: the accuracy that was expected of it when it was first exported
  ALTER TABLE batches ADD COLUMN forecast TEXT;

  -- A draft has its order down to the horizon; a sent batch has just what was sent.
  CREATE TABLE new_picks (
    batch_id INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    item_id INTEGER NOT NULL REFERENCES items,
    role TEXT NOT NULL CHECK (role IN ('train', 'test', 'check', 'audit')),
    gain REAL,
    -- What the ranking costs down to here: items, millionths of money or milliseconds, as the pricing has it
    units INTEGER NOT NULL,
    -- Float32 coordinates, under the effort model
    position BLOB,
    -- JSON: what else the strategy said of this pick
    details TEXT NOT NULL,
    -- These two are set at export. The truth is a check's label, stored like a statement's value.
    key TEXT,
    truth TEXT,
    PRIMARY KEY (batch_id, rank)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO new_picks SELECT *, NULL, NULL FROM picks;
  DROP TABLE picks;
  ALTER TABLE new_picks RENAME TO picks;
`;

export const VIEWS_AND_TRIGGERS = `
  -- All that trains, tests or checks anything. A model's label is not knowledge.
  CREATE VIEW known_labels AS SELECT item_id, value, authority FROM labels WHERE stands AND authority <> 'model';

  -- A person's label replaces it, also one on an identical file.
  CREATE VIEW model_labels AS
    SELECT item_id, value FROM labels CROSS JOIN items ON id = item_id
    WHERE stands AND authority = 'model'
      AND hash NOT IN (SELECT hash FROM known_labels CROSS JOIN items ON id = item_id);

  CREATE VIEW sent_picks AS SELECT picks.*, state FROM batches JOIN picks ON batch_id = batches.id WHERE state <> 'draft';

  -- A picture has the role that it was last bought for, whatever became of that batch. SQLite takes the role from
  -- the row that has the maximum.
  CREATE VIEW test_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM (
        SELECT hash, role, max(batch_id) FROM sent_picks JOIN items ON items.id = item_id WHERE role <> 'check' GROUP BY hash
      ) WHERE role = 'test'
    );

  -- Cancelling frees the groups, unless some of their test sample has come back.
  CREATE VIEW holding_batches AS
    SELECT id, settings ->> 'holdOutBy' AS attribute FROM batches
    WHERE id IN (SELECT batch_id FROM held_out WHERE batch_id = batches.id LIMIT 1) AND (
      state = 'sent'
      OR EXISTS (SELECT 1 FROM picks CROSS JOIN known_labels USING (item_id) WHERE batch_id = batches.id AND role = 'test')
    );
  CREATE VIEW held_out_items AS
    SELECT same.id, attribute, group_name FROM holding_batches
    CROSS JOIN held_out ON batch_id = holding_batches.id
    CROSS JOIN items ON items.id = item_id CROSS JOIN items AS same USING (hash);

  -- Nothing is awaited for an item whose answer the owner has taken off.
  CREATE VIEW pending_picks AS
    SELECT item_id, batch_id FROM sent_picks AS pick
    WHERE state = 'sent' AND role <> 'check' AND item_id NOT IN (SELECT item_id FROM known_labels) AND NOT EXISTS (
      SELECT 1 FROM statements AS answer JOIN statements AS clearing USING (item_id)
      WHERE item_id = pick.item_id AND answer.batch_id = pick.batch_id
        AND clearing.kind = 'clear' AND clearing.act_id > answer.act_id
    );
  CREATE VIEW pending_items AS SELECT DISTINCT item_id FROM pending_picks;

  -- By hash, so that a copy of a labeled or pending file leaves the pool too.
  CREATE VIEW settled_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM items WHERE id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items)
    );

  CREATE VIEW unlabeled AS
    SELECT * FROM items
    WHERE source_id IN (SELECT id FROM sources WHERE in_pool AND NOT is_away) AND missing = 0 AND id NOT IN settled_items;

  -- By hash too: what must not be sent must not go under another name.
  CREATE VIEW excluded_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM items WHERE id IN (SELECT item_id FROM decisions WHERE decision = 'exclude')
    ) UNION SELECT item_id FROM decisions WHERE decision = 'spare';

  CREATE VIEW pool AS SELECT * FROM unlabeled WHERE id NOT IN excluded_items;

  -- Whatever can change a label marks its item, so that no step can forget to. They spell out their conflict
  -- clause, since one that a foreign key fires does not heed OR IGNORE.
  CREATE TRIGGER statement_made AFTER INSERT ON statements
    BEGIN INSERT INTO touched_items VALUES (new.item_id) ON CONFLICT DO NOTHING; END;
  CREATE TRIGGER statement_undone AFTER DELETE ON statements
    BEGIN INSERT INTO touched_items VALUES (old.item_id) ON CONFLICT DO NOTHING; END;
  CREATE TRIGGER label_source_removed AFTER UPDATE OF removed_by ON label_sources BEGIN
    INSERT INTO touched_items SELECT item_id FROM statements WHERE label_source_id = new.id ON CONFLICT DO NOTHING;
  END;
  CREATE TRIGGER class_renamed AFTER INSERT ON class_edits WHEN new.name IS NOT NULL
    BEGIN INSERT INTO touched_items SELECT item_id FROM statements WHERE true ON CONFLICT DO NOTHING; END;
  CREATE TRIGGER renaming_undone AFTER DELETE ON class_edits WHEN old.name IS NOT NULL
    BEGIN INSERT INTO touched_items SELECT item_id FROM statements WHERE true ON CONFLICT DO NOTHING; END;
`;
