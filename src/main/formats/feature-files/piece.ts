import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { fromRows, type Matrix } from '../../compute/matrix';
import { LABEL_HEADINGS, PATH_HEADINGS, plainHeading } from '../tables/headings';

/** Some rows of a features file. */
export interface FeaturePiece {
  names: string[];
  features: Matrix;
  /** How many rows the whole file has, if it says. */
  total?: number;
}

export const ROWS_PER_PIECE = 2048;

/** What names or labels a row, or numbers it for pandas. Taken for a feature, a label would give itself away. */
const NOT_FEATURES = new Set(
  [...PATH_HEADINGS, ...LABEL_HEADINGS, '', 'index', 'unnamed 0', 'index level 0', 'split'].map(plainHeading),
);

export function mayBeFeature(heading: string): boolean {
  return !NOT_FEATURES.has(plainHeading(heading));
}

export function pieceOf(rows: { name: string; values: number[] }[], file: string): FeaturePiece {
  for (const { name, values } of rows)
    checkWidth(`"${name}" in ${file}`, values.length, rows[0].values.length);
  return { names: rows.map(({ name }) => name), features: fromRows(rows.map(({ values }) => values)) };
}

export function checkWidth(row: string, columns: number, usual: number): void {
  if (columns !== usual)
    throw new UserError(
      `${row} has ${count(columns, 'feature')}, and an earlier row has ${usual}. All need as many.`,
    );
}
