const NOTE_REPEAT = `WHEN EXISTS (SELECT 1 FROM items WHERE hash = new.hash AND id <> new.id)
    BEGIN INSERT INTO repeated_hashes VALUES (new.hash) ON CONFLICT DO NOTHING; END`;

export const REPEATS = `
  -- Every hash that several items have, and any that they once had. So copies are found without a look at each label.
  CREATE TABLE repeated_hashes (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  INSERT INTO repeated_hashes SELECT hash FROM items GROUP BY hash HAVING count(*) > 1;
  CREATE TRIGGER copy_added AFTER INSERT ON items ${NOTE_REPEAT};
  CREATE TRIGGER copy_made AFTER UPDATE OF hash ON items ${NOTE_REPEAT};

  DROP VIEW settled_items;
  -- A copy of a labeled or pending file leaves the pool too.
  CREATE VIEW settled_items AS
    SELECT item_id AS id FROM labels UNION SELECT item_id FROM pending_items
    UNION SELECT id FROM items WHERE hash IN (
      SELECT hash FROM repeated_hashes CROSS JOIN items USING (hash)
      WHERE +id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items)
    );
`;
