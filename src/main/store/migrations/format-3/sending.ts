export const SENDING = `
  -- No image that meets one of these conditions goes to a vendor
  CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    condition TEXT NOT NULL,
    -- JSON: its column's name, kind and origin, as they were when it was checked. Null until then.
    subject TEXT NOT NULL
  ) STRICT;

  -- The items that have been in a place which a rule names. They stay home wherever their files go.
  CREATE TABLE rule_members (
    rule_id INTEGER NOT NULL REFERENCES rules ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES items,
    PRIMARY KEY (rule_id, item_id)
  ) STRICT, WITHOUT ROWID;

  -- A fingerprint of its file alone, as it was read
  ALTER TABLE metadata_tables ADD COLUMN file TEXT;
  -- JSON: the items to which two rows give different values
  ALTER TABLE metadata_columns ADD COLUMN disputed TEXT NOT NULL DEFAULT '[]';
`;
