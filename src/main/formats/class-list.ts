import { legible } from '../common/legible';
import { LABEL_HEADERS } from './label-headers';
import { readTable } from './table';

/** A table with one column of class names. */
export async function readClassList(file: string): Promise<string[]> {
  const rows = await readTable(file, { label: [...LABEL_HEADERS, 'classes', 'name'] });
  return rows.flatMap(({ cells }) => (cells.label ? legible(cells.label) : []));
}
