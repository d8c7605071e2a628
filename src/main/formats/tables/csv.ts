import Papa from 'papaparse';

export type Cell = string | number | null;

/** What makes a spreadsheet run a cell as a formula. */
const FORMULA_START = /^[=+\-@\t\r]/;

export function toCsv(header: string[], rows: Cell[][], delimiter = ','): string {
  return `${Papa.unparse([header, ...rows], { delimiter, escapeFormulae: FORMULA_START, newline: '\n' })}\n`;
}

/** The usual guard against formulas, an apostrophe, would break a path. This one leaves it working. */
export function pathCell(path: string): string {
  return FORMULA_START.test(path) ? `./${path}` : path;
}
