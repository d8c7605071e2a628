export const BURSTS = `
  -- The items that share a burst with another. A burst is known by the first of them.
  CREATE TABLE bursts (
    item_id INTEGER PRIMARY KEY REFERENCES items,
    first_id INTEGER NOT NULL REFERENCES items
  ) STRICT;
  CREATE INDEX bursts_by_first ON bursts (first_id);
  -- A fingerprint of the items and features that they were found in
  ALTER TABLE project ADD COLUMN bursts_found_in TEXT;
`;
