// What the columns of a table may be called, the likeliest first. Case and punctuation are free.

export const PATH_HEADINGS = [
  'path',
  'file path',
  'relative path',
  'image path',
  'img path',
  'file name',
  'file',
  'image',
  'image name',
  'image file',
  'image filename',
  'img',
  'photo',
  'picture',
  'image id',
  'name',
  'id',
];
export const FOLDER_HEADINGS = [
  'relative path',
  'subfolder',
  'folder',
  'directory',
  'dir',
  'folder name',
  'path',
  'file path',
];
export const LABEL_HEADINGS = [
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

/** In our own files: an image's export key, who gave its label, and the model's guess in a vendor's sheet. */
export const KEY_FIELD = 'item_key';
export const SOURCE_HEADING = 'label_source';
export const PRELABEL_HEADING = 'suggested';

export function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** All columns that have the likeliest of the `wanted` headings. */
export function findColumns(headings: string[], wanted: string[]): number[] {
  const plain = headings.map(plainHeading);
  const found = wanted.map(plainHeading).find((heading) => plain.includes(heading));
  return plain.flatMap((heading, column) => (heading === found ? column : []));
}

export function findColumn(headings: string[], wanted: string[]): number | undefined {
  return findColumns(headings, wanted).at(0);
}
