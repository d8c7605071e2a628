// The defaults are the terms of an audit from format 2, which had no promise for a class.
export const AUDITS = `
  ALTER TABLE audits ADD COLUMN max_class_loss REAL NOT NULL DEFAULT 1;
  -- Its part of the chance that the project's promise breaks
  ALTER TABLE audits ADD COLUMN risk REAL NOT NULL DEFAULT 0.05;
  -- How many of its population no class holds back. They have the first places.
  ALTER TABLE audits ADD COLUMN open INTEGER NOT NULL DEFAULT 0;
  UPDATE audits SET open = population;
  -- Those were drawn by lot instead
  ALTER TABLE audits ADD COLUMN is_by_lot INTEGER NOT NULL DEFAULT 0;
  -- JSON: the model's classes in its own order, each with its count of labels, the misses among those that no
  -- strategy chose, and how many images it held back before the audit
  ALTER TABLE audits ADD COLUMN classes TEXT NOT NULL DEFAULT '[]';

  -- Float32, for an open item: the places of the few most plausible other classes, and then their plausibilities
  ALTER TABLE frozen_guesses ADD COLUMN rivals BLOB;

  ALTER TABLE certificates RENAME COLUMN head TO prefix;
  -- JSON: those that the audit's answers gave the classes, which the model's labels obey
  ALTER TABLE certificates ADD COLUMN thresholds TEXT NOT NULL DEFAULT '[]';
`;
