import { PATH_HEADERS } from './path-headers';
import { readTable } from './table';

/** A label for an image that a file names in its own way. */
export interface NamedLabel {
  name: string;
  class: string;
}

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

/** A row with no label is an image that nobody has labeled yet, and is left out. */
export async function readLabelTable(file: string): Promise<NamedLabel[]> {
  const rows = await readTable(file, { path: PATH_HEADERS, label: LABEL_HEADERS });
  return rows
    .filter(({ cells }) => cells.label !== '')
    .map(({ cells }) => ({ name: cells.path, class: cells.label }));
}
