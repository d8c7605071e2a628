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
];
