import { sum } from 'd3-array';
import readWorkbook from 'read-excel-file/node';
import { checkTextSize, LIMITS } from '../../common/limits';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { isDoubtful } from '../../domain/values/numbers';
import { writeTime } from '../../domain/values/time';
import { withZip } from './zip';

/** Each worksheet's cells, as text. A sheet may have a grid's `storedNumbers`. */
export async function worksheetsOf(name: string, bytes: Buffer): Promise<string[][][]> {
  await withZip({ file: name, bytes }, async (entries) => {
    checkTextSize(sum(entries.map(({ size }) => size)), name);
    for (const { path, unpack } of entries)
      if (/worksheets\/[^/]+\.xml$/.test(path)) checkReach((await unpack()).toString('latin1'), name);
  });
  const storedNumbers = new Set<string>();
  function parseNumber(text: string): string {
    if (isDoubtful(text)) storedNumbers.add(text);
    return text;
  }
  // Numbers stay as they are stored, so that a long one keeps its digits.
  const sheets = await readWorkbook(bytes, { parseNumber }).catch((error: unknown) => {
    throw new UserError(`${name} cannot be read (${firstLine(messageOf(error))}). Save it again, or as CSV.`);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? timeText(cell) : String((cell as string | boolean | null) ?? '');
  return sheets.map(({ data }) =>
    Object.assign(
      data.map((cells) => cells.map(textOf)),
      storedNumbers.size > 0 && { storedNumbers },
    ),
  );
}

/** The reader makes every cell up to the farthest that is filled, so one stray cell can take all the memory. */
function checkReach(xml: string, name: string): void {
  let [rows, columns, letters] = [0, 0, ''];
  for (const [, column, row] of xml.matchAll(/<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!\/)>/g)) {
    const place = [...column].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
    if (place > columns) [columns, letters] = [place, column];
    rows = Math.max(rows, Number(row));
  }
  if (rows * columns > LIMITS.sheetCells)
    throw new UserError(
      `A sheet of ${name} reaches to column ${letters} and row ${rows.toLocaleString('en')}, which is over ${count(LIMITS.sheetCells, 'cell')}. Delete any stray cell out there, or save it as CSV.`,
    );
}

/** To the second, since a workbook holds a time as a fraction of a day. A time with no date is on its day zero. */
function timeText(time: Date): string {
  return writeTime(Math.round(time.getTime() / 1000) * 1000, 'second').replace(
    /^1899-12-3[01] | 00:00:00/,
    '',
  );
}
