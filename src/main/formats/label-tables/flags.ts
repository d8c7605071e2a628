// A column for each class, with a flag in each row.
import { numberIn } from '../../domain/values/numbers';
import { NOTHING, tagged } from '../answers/answers';
import { meansUnlabeled } from '../answers/class-folders';
import type { Grid } from '../tables/grid';
import { findColumn } from '../tables/headings';
import { CLASS_HEADINGS, mostly } from './headings';

type Flag = 'set' | 'clear' | 'minus';

/** With the words that spreadsheets have for true and false in other languages. */
const [YES, NO] = [
  /^(true|yes|y|x|✓|✔|wahr|vrai|verdadero|vero|waar)$/i,
  /^(false|no|n|falsch|faux|falso|onwaar)$/i,
];
const BY_NUMBER: Partial<Record<number, Flag>> = { 1: 'set', 0: 'clear', [-1]: 'minus' };
/** With fewer rows that have several flags, those are likelier slips than tags. */
const SEVERAL = { rows: 2, share: 0.2 };

export function flagIn(cell = ''): Flag | undefined {
  return YES.test(cell) ? 'set' : NO.test(cell) ? 'clear' : BY_NUMBER[numberIn(cell)];
}

/** A word among them, such as "?", makes only its row unreadable. Another number makes them counts. */
export function areFlags(cells: string[]): boolean {
  const others = cells.filter((cell) => !flagIn(cell));
  return (
    others.length === 0 ||
    (mostly(cells, (cell) => Boolean(flagIn(cell)), 0.6) && !others.some((cell) => /\d/.test(cell)))
  );
}

/** A row of zeros says that no tag fits. An empty one says nothing. */
export function flagReader({ headings, rows }: Grid, columns: number[]) {
  // As pandas' get_dummies names them.
  const [prefix = ''] = /^[^_]+_/.exec(headings[columns[0]] ?? '') ?? [];
  const isShared =
    columns.every((column) => headings[column].startsWith(prefix)) &&
    findColumn([prefix], CLASS_HEADINGS) === 0;
  const names = headings.map((heading) =>
    meansUnlabeled(heading) ? [] : heading.slice(isShared ? prefix.length : 0),
  );

  const flags = new Map<string, Flag | undefined>();
  const uses = { set: 0, clear: 0, minus: 0, labeledRows: 0, rowsWithSeveral: 0 };
  for (const row of rows) {
    const before = uses.set;
    for (const column of columns) {
      if (!flags.has(row[column])) flags.set(row[column], flagIn(row[column]));
      const flag = flags.get(row[column]);
      if (flag) uses[flag]++;
    }
    if (uses.set > before) uses.labeledRows++;
    if (uses.set > before + 1) uses.rowsWithSeveral++;
  }
  // Beside each other, the rarer of 0 and -1 says "not sure": -1 in CheXpert, and 0 in Pascal VOC.
  const unsure = uses.clear > 0 && uses.minus > 0 ? (uses.minus > uses.clear ? 'clear' : 'minus') : undefined;
  const isUnclear = (cell: string): boolean => Boolean(cell) && [undefined, unsure].includes(flags.get(cell));
  return {
    hasLists: uses.rowsWithSeveral >= Math.max(SEVERAL.rows, SEVERAL.share * uses.labeledRows) || undefined,
    labelIn(row: string[]) {
      const set = columns.filter((column) => flags.get(row[column]) === 'set');
      if (set.length > 0) return tagged(set.flatMap((column) => names[column]));
      return columns.some((column) => row[column]) ? NOTHING : undefined;
    },
    unreadIn: [...flags.keys()].some(isUnclear)
      ? (row: string[]) => {
          const column = columns.find((each) => isUnclear(row[each]));
          return column === undefined
            ? undefined
            : `Its "${headings[column]}" is ${row[column]}, which in this table is neither yes nor no.`;
        }
      : undefined,
  };
}
