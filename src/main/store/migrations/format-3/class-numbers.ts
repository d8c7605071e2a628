export const CLASS_NUMBERS = `
  -- The classes of the YOLO and COCO exports, which a detector's output names by number. Rows are only added.
  CREATE TABLE class_numbers (
    yolo_number INTEGER PRIMARY KEY,
    -- Null until it has been exported as COCO
    coco_id INTEGER UNIQUE,
    -- Null for a name that only the list of the project's labels has
    class_id INTEGER REFERENCES classes,
    name TEXT NOT NULL
  ) STRICT;
`;
