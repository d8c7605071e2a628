// Tables whose columns are known by their headings alone.
import type Big from 'big.js';
import { UserError } from '../../common/messages/errors';
import { legible } from '../../common/messages/legible';
import { tidyName } from '../../domain/labels/class-name';
import { amountsIn } from '../../domain/values/amounts';
import { isDoubtful } from '../../domain/values/numbers';
import { readDocument, type Document } from '../files/document';
import { knownCellsOf, markOfColumns } from './conventions';
import { gridsIn, parseSheet, twoColumns } from './grid';
import { findColumn, findColumns, LABEL_HEADINGS, PATH_HEADINGS } from './headings';

const PRICE_HEADINGS = [
  'price',
  'cost',
  'unit price',
  'unit cost',
  'price per image',
  'cost per image',
  'fee',
  'amount',
].flatMap((heading) => ['', 'usd', 'eur', 'gbp'].map((currency) => `${heading} ${currency}`));

export async function readClassList(file: string): Promise<string[]> {
  const rows = rowsIn(await readDocument(file), { label: [...LABEL_HEADINGS, 'classes', 'name'] });
  return (rows ?? noHeader(file, 'a "label" column')).flatMap(
    ({ cells: [name] }) => legible(tidyName(name)) || [],
  );
}

/** The path column of a table; or, with no header, a name on each line. */
export async function readNameList(file: string): Promise<string[]> {
  const document = await readDocument(file);
  const rows =
    rowsIn(document, { path: PATH_HEADINGS })?.map(({ cells }) => cells) ??
    document.worksheets?.flat() ??
    // Only a tab ends a name, since one may have a comma in it.
    parseSheet(document, '\t');
  return rows.flatMap(([name = '']) => name.trim() || []);
}

/** A row with no price is left out. */
export async function readPriceTable(file: string): Promise<{ name: string; price: Big }[]> {
  const all = rowsIn(await readDocument(file), { path: PATH_HEADINGS, price: PRICE_HEADINGS });
  const rows = (all ?? noHeader(file, '"path" and "price" columns')).filter(({ cells: [, price] }) => price);
  const doubtful = rows.find(
    ({ cells: [, price], grid }) =>
      !grid.storedNumbers?.has(price) && isDoubtful(price.replace(/[^\d.,]/g, '')),
  );
  const prices = amountsIn(
    rows.map(({ cells: [, price] }) => price),
    (place) => `The price in row ${rows[place].number} of ${file}`,
    UserError,
    doubtful && markOfColumns(knownCellsOf(doubtful.grid)()),
  );
  return rows.map(({ cells: [name] }, place) => ({ name, price: prices[place] }));
}

/** The cells under the `wanted` headings, from every sheet that has them all. Undefined if none has. */
function rowsIn(document: Document, wanted: Record<string, string[]>) {
  const isHeader = (row: string[]): boolean =>
    Object.values(wanted).every((headings) => findColumn(row, headings) !== undefined);
  const grids = gridsIn(document, isHeader);
  if (grids.length === 0) return undefined;
  return grids.flatMap((grid) => {
    const { headings, rows, rowNumbers } = grid;
    const columns = Object.entries(wanted).map(([name, own]) => {
      const [column, second] = findColumns(headings, own);
      if (second !== undefined) throw twoColumns(document.name, name);
      return column;
    });
    return rows.map((row, place) => ({
      grid,
      number: rowNumbers[place],
      cells: columns.map((column) => row[column] ?? ''),
    }));
  });
}

function noHeader(file: string, columns: string): never {
  throw new UserError(`${file} has no header row with ${columns}. Add one, or rename the columns.`);
}
