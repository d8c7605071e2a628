import { extname } from 'node:path';
import { UserError } from '../../common/messages/errors';
import { toCsv, type Cell } from './csv';

export function isWorkbookName(file: string): boolean {
  return extname(file).toLowerCase() === '.xlsx';
}

/** The content for a file that the user has named, in the format that its extension promises. Any other gets CSV. */
export async function tableFor(file: string, header: string[], rows: Cell[][]): Promise<string | Buffer> {
  if (/\.(xls[bm]?|ods|numbers)$/i.test(file))
    throw new UserError(
      `A table cannot be written as ${extname(file)}. End its name in .xlsx, .csv or .tsv.`,
    );
  if (!isWorkbookName(file)) return toCsv(header, rows, /\.tsv$/i.test(file) ? '\t' : ',');
  const { default: writeWorkbook } = await import('write-excel-file/node');
  // Its cells have types, so text is never run as a formula.
  return writeWorkbook([header, ...rows], { stickyRowsCount: 1 }).toBuffer();
}
