export const TASK_CHANGES = `
  -- An edit that gave the project another task than it was started with. The last one holds.
  CREATE TABLE task_changes (
    act_id INTEGER PRIMARY KEY REFERENCES acts ON DELETE CASCADE,
    task TEXT NOT NULL,
    -- The files and folders of labels up to this one are of the task before, and a scan does not read them
    last_label_source INTEGER NOT NULL
  ) STRICT;
`;
