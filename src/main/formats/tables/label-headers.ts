/** What a table may call its column of classes, the likeliest first. */
export const LABEL_HEADERS = [
  'label',
  'labels',
  'label name',
  'class name',
  'class',
  'category',
  'target',
  'tag',
  'species',
  'tags',
];

/** In our own tables: who gave a label, and the model's guess in a vendor's sheet. */
export const SOURCE_HEADING = 'label_source';
export const GUESS_HEADING = 'suggested';
