export const ANSWERS = `
  -- A file brought it, and it looks like a slip or like "cannot tell". It is no class until an edit makes it one.
  ALTER TABLE classes ADD COLUMN is_doubtful INTEGER NOT NULL DEFAULT 0;
  -- From this edit on, an answer with that spelling is a skip.
  ALTER TABLE class_edits ADD COLUMN is_skip INTEGER NOT NULL DEFAULT 0;

  -- The spellings that are no class, or were none before an edit
  CREATE VIEW disputed_classes AS
    SELECT id FROM classes WHERE is_doubtful UNION SELECT class_id FROM class_edits WHERE is_skip;
  CREATE TRIGGER meaning_given AFTER INSERT ON class_edits WHEN new.class_id IN disputed_classes
    BEGIN INSERT INTO touched_items SELECT item_id FROM statements WHERE true ON CONFLICT DO NOTHING; END;
  CREATE TRIGGER meaning_undone BEFORE DELETE ON class_edits WHEN old.class_id IN disputed_classes
    BEGIN INSERT INTO touched_items SELECT item_id FROM statements WHERE true ON CONFLICT DO NOTHING; END;
`;
