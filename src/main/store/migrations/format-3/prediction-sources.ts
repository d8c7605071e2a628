export const PREDICTION_SOURCES = `
  -- A file or a folder of a model's output
  CREATE TABLE prediction_sources (
    id INTEGER PRIMARY KEY,
    location TEXT NOT NULL UNIQUE,
    read_as TEXT NOT NULL,
    -- How many predictions it gave. A later source may have taken the place of some.
    images INTEGER NOT NULL,
    -- JSON
    warnings TEXT NOT NULL,
    -- Fingerprints: of what it said; and, if it is large, of its files and all else that the reading rested on
    content TEXT NOT NULL,
    stamp TEXT
  ) STRICT;
  INSERT INTO prediction_sources
    SELECT 1, source ->> 'location', source ->> 'readAs', source ->> 'images', source -> 'warnings', source ->> 'content', NULL
    FROM (SELECT prediction_source AS source FROM project) WHERE source IS NOT NULL;
  ALTER TABLE project DROP COLUMN prediction_source;

  ALTER TABLE predictions ADD COLUMN source_id INTEGER NOT NULL DEFAULT 1;
  CREATE INDEX predictions_by_source ON predictions (source_id);
`;
