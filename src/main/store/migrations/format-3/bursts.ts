export const BURSTS = `
  -- The items that share a burst with another. A burst is known by the first of them.
  CREATE TABLE bursts (
    item_id INTEGER PRIMARY KEY REFERENCES items,
    first_id INTEGER NOT NULL REFERENCES items
  ) STRICT;
  CREATE INDEX bursts_by_first ON bursts (first_id);
  -- A fingerprint of the items and features that they were found in
  ALTER TABLE project ADD COLUMN bursts_found_in TEXT;

  -- A cancelled test image that never came back holds nothing.
  CREATE VIEW test_burst_items AS
    SELECT item_id AS id FROM bursts WHERE first_id IN (
      SELECT first_id FROM test_items CROSS JOIN bursts ON item_id = id
      WHERE id IN (SELECT item_id FROM known_labels UNION SELECT item_id FROM pending_items)
    );
`;
