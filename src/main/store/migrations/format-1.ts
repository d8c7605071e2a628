export const FORMAT_1 = `
  CREATE TABLE project (
    -- Random. It makes export keys differ between projects.
    salt TEXT NOT NULL,
    pool_root_id INTEGER REFERENCES roots,
    -- Files of the pool that a stopped pass has not reached
    unread INTEGER NOT NULL DEFAULT 0,
    -- JSON
    extractor TEXT,
    -- It grows whenever the items, their features or the labels change.
    revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- The items of a root with an empty folder are named rows of features, and their hashes are of their names.
  CREATE TABLE roots (id INTEGER PRIMARY KEY, folder TEXT NOT NULL UNIQUE) STRICT;

  -- An item is never deleted, since labels and batches hang on its id.
  CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root_id INTEGER NOT NULL REFERENCES roots,
    path TEXT NOT NULL,
    hash TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    missing INTEGER NOT NULL DEFAULT 0,
    changed INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX items_by_hash ON items (hash);
  CREATE INDEX items_by_place ON items (root_id, missing, path);

  CREATE TABLE skipped_files (
    root_id INTEGER NOT NULL REFERENCES roots,
    path TEXT NOT NULL,
    reason TEXT NOT NULL
  ) STRICT;

  CREATE TABLE label_sources (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL UNIQUE,
    -- Where its images are, if they are not the pool's.
    root_id INTEGER REFERENCES roots,
    -- Of a table's rows and the pool that they were matched in
    fingerprint TEXT,
    -- JSON: the entries that gave no label, and why
    unused TEXT NOT NULL
  ) STRICT;

  CREATE TABLE labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES items,
    source_id INTEGER NOT NULL REFERENCES label_sources ON DELETE CASCADE,
    class TEXT NOT NULL,
    UNIQUE (item_id, source_id)
  ) STRICT;

  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    item_id INTEGER NOT NULL UNIQUE REFERENCES items,
    decision TEXT NOT NULL CHECK (decision IN ('keep', 'exclude'))
  ) STRICT;

  -- Decisions and labels made in the window, to be undone from the last
  CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    summary TEXT NOT NULL,
    -- JSON: the edit that undoes it
    inverse TEXT NOT NULL
  ) STRICT;

  -- Those that the user has moved
  CREATE TABLE thresholds (finding TEXT PRIMARY KEY, threshold REAL NOT NULL) STRICT;

  CREATE TABLE batches (
    id INTEGER PRIMARY KEY,
    state TEXT NOT NULL CHECK (state IN ('draft', 'sent', 'cancelled')),
    -- JSON: the strategy and its settings
    settings TEXT NOT NULL,
    -- Of all that decided the ranking, besides the pool and the labels
    fingerprint TEXT NOT NULL,
    -- JSON: what the strategy told the user
    notes TEXT NOT NULL,
    -- JSON, or the JSON null
    pricing TEXT NOT NULL,
    -- A decimal, if the budget was given in money
    money TEXT,
    -- The budget, if it was given in items
    asked INTEGER,
    -- How many items it has
    budget INTEGER NOT NULL,
    pool_size INTEGER NOT NULL,
    -- The pool or the labels have changed since the ranking.
    stale INTEGER NOT NULL DEFAULT 0,
    exported_at TEXT,
    exported_to TEXT,
    -- A decimal: what its jobs cost together, as it was last exported
    agreed_cost TEXT
  ) STRICT;

  -- Those that a package has offered, which may have no label yet
  CREATE TABLE offered_classes (name TEXT PRIMARY KEY) STRICT;
  CREATE UNIQUE INDEX one_draft ON batches (state) WHERE state = 'draft';

  -- The strategy's own order for the draft, from which its picks are made again after each decision
  CREATE TABLE ranking (
    item_id INTEGER PRIMARY KEY REFERENCES items,
    -- Null for a kept item that the strategy did not reach
    place INTEGER,
    gain REAL,
    -- Its own cost, in the units of picks
    cost INTEGER NOT NULL,
    position BLOB,
    details TEXT NOT NULL
  ) STRICT;

  -- One row, while there is a draft
  CREATE TABLE ranking_context (
    -- JSON: the decisions that the strategy knew of. With the same, it gives the same order again.
    decisions TEXT NOT NULL,
    -- JSON: how well its model fits, or the JSON null
    fit TEXT NOT NULL
  ) STRICT;

  -- A draft has its order down to the horizon; a sent batch has just what was sent.
  CREATE TABLE picks (
    batch_id INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    item_id INTEGER NOT NULL REFERENCES items,
    role TEXT NOT NULL CHECK (role IN ('train', 'test', 'check')),
    gain REAL,
    -- What the ranking costs down to here: items, millionths of money or milliseconds, as the pricing has it
    units INTEGER NOT NULL,
    -- Float32 coordinates, under the effort model
    position BLOB,
    -- JSON: what else the strategy said of this pick
    details TEXT NOT NULL,
    PRIMARY KEY (batch_id, rank)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    format TEXT NOT NULL,
    -- Of its answers, so that the same ones are not taken twice
    fingerprint TEXT NOT NULL UNIQUE,
    received_at TEXT NOT NULL
  ) STRICT;

  -- The labels of the source 'received' are worked out from these.
  CREATE TABLE answers (
    delivery_id INTEGER NOT NULL REFERENCES deliveries ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES items,
    -- The last that the item was sent in, if any
    batch_id INTEGER REFERENCES batches,
    -- Empty if the file names none
    annotator TEXT NOT NULL,
    -- Null for a skip
    class TEXT
  ) STRICT;

  -- The newest label of each item, but the owner's before a vendor's. SQLite takes the other columns from the row
  -- that has the maximum.
  CREATE VIEW current_labels AS
    SELECT item_id, class, kind = 'received' AS received, max(iif(kind = 'received', 0, labels.id)) AS precedence
    FROM labels JOIN label_sources ON label_sources.id = source_id GROUP BY item_id;

  CREATE VIEW test_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM batches JOIN picks ON batch_id = batches.id JOIN items ON items.id = item_id
      WHERE state <> 'draft' AND role = 'test'
    );

  CREATE VIEW pending_items AS
    SELECT DISTINCT item_id FROM batches JOIN picks ON batch_id = batches.id
    WHERE state = 'sent' AND item_id NOT IN (SELECT item_id FROM labels);

  -- By hash, so that a copy of a labeled or pending file leaves the pool too. Through ids, so that an index can count it.
  CREATE VIEW unlabeled AS
    SELECT * FROM items
    WHERE root_id = (SELECT pool_root_id FROM project) AND missing = 0 AND id NOT IN (
      SELECT id FROM items WHERE hash IN (
        SELECT hash FROM items WHERE id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items)
      )
    );

  -- By hash too: what must not be sent must not go under another name.
  CREATE VIEW excluded_items AS
    SELECT id FROM items WHERE hash IN (
      SELECT hash FROM items WHERE id IN (SELECT item_id FROM decisions WHERE decision = 'exclude')
    );

  CREATE VIEW pool AS SELECT * FROM unlabeled WHERE id NOT IN excluded_items;

  INSERT INTO project (salt) VALUES (hex(randomblob(16)));
  `;
