import { legible } from '../../common/messages/legible';
import { LABEL_HEADERS } from '../tables/label-headers';
import { readTable } from '../tables/table';

/** A table with one column of class names. */
export async function readClassList(file: string): Promise<string[]> {
  const rows = await readTable(file, { label: [...LABEL_HEADERS, 'classes', 'name'] });
  return rows.flatMap(({ cells }) => (cells.label ? legible(cells.label) : []));
}
