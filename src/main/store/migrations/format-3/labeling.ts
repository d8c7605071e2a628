export const LABELING = `
  -- It was frozen for the owner to label, and not by an export
  ALTER TABLE batches ADD COLUMN is_taken INTEGER NOT NULL DEFAULT 0;

  -- How long an answer took. They are in the order of the work.
  CREATE TABLE timings (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL REFERENCES acts ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES items,
    batch_id INTEGER REFERENCES batches,
    -- Null is the owner
    annotator TEXT,
    seconds REAL NOT NULL,
    is_in_grid INTEGER NOT NULL,
    -- How many known images of another class were on its screens, and how many of those were confirmed
    planted INTEGER NOT NULL,
    missed INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX timings_by_act ON timings (act_id);
`;
