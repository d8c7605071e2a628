import { PATH_HEADERS } from '../tables/path-headers';
import { isWorkbook, parseSheet, sheetsOf, worksheetsIn } from '../tables/sheets';
import { findColumn, readTable } from '../tables/table';
import { decodeText, readDocument } from '../text/text';

/** The path column of a table; or, with no header, a name on each line. */
export async function readNameList(file: string): Promise<string[]> {
  const document = await readDocument(file);
  const tables = await sheetsOf(document, (row) => findColumn(row, PATH_HEADERS) !== undefined);
  if (tables.length > 0)
    return (await readTable(file, { path: PATH_HEADERS })).flatMap(({ cells }) => cells.path || []);
  // Only a tab ends a name, since one may have a comma in it.
  const rows = (await isWorkbook(document))
    ? (await worksheetsIn(document)).flat()
    : parseSheet((await decodeText(document)).text, '\t', file);
  return rows.flatMap(([name = '']) => name.trim() || []);
}
