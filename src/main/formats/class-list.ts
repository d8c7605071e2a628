import { readTable } from './table';
import { LABEL_HEADERS } from './label-headers';

/** A table with one column of class names. */
export async function readClassList(file: string): Promise<string[]> {
  const rows = await readTable(file, { label: [...LABEL_HEADERS, 'classes', 'name'] });
  return rows.map(({ cells }) => cells.label).filter(Boolean);
}
