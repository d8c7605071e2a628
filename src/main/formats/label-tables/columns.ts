// Which columns of a grid name the images and give their classes: by the owner's choice, by heading, or by content.
import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { textsAmong, type Hints } from '../answers/answers';
import { twoColumns, type Grid } from '../tables/grid';
import { findColumn, findColumns, FOLDER_HEADINGS, KEY_FIELD, plainHeading } from '../tables/headings';
import { areRegions } from './box-rows';
import { choicesInCell, jsonCell } from './choices';
import {
  ANNOTATOR_HEADINGS,
  CLASS_HEADINGS,
  KEY_HEADINGS,
  NAME_HEADINGS,
  namesImage,
  NEVER_A_CLASS,
} from './headings';

export interface LabelColumns {
  /** Undefined where that is unsure. */
  name: number | undefined;
  /** It goes before the name. */
  folder?: number;
  /** Several have a flag for each class. There are none where that is unsure. */
  classes: number[];
  /** Those that might have been meant instead. */
  rivals: number[];
}

const ROWS_LOOKED_AT = 2000;
const MOST = 0.8;
const SPLIT = /^(train(ing)?|test(ing)?|val(id(ation)?)?)$/i;
/** A fraction, a date or a time. */
const MEASUREMENT =
  /^(-?\d*[.,]\d*[1-9]\d*(e-?\d+)?$|\d{4}[-:/]\d\d[-:/]\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)/;
const HOT = /^(1([.,]0+)?|true|yes|x)$/i;
const COLD = /^(0([.,]0+)?|false|no|)$/i;

export function isHot(cell: string | undefined): boolean {
  return HOT.test(cell ?? '');
}

export function columnsOf(grid: Grid, file: string, hints: Hints): LabelColumns {
  const table = new Columns(grid, file);
  const key = findColumn(grid.headings, KEY_HEADINGS);
  const { name, folder } =
    hints.pathColumn === undefined
      ? nameColumns(table)
      : { name: table.chosen(hints.pathColumn), folder: undefined };
  const others = table.all.filter((column) => ![name, folder, key].includes(column));
  const classes =
    hints.labelColumn === undefined
      ? classColumns(table, others, hints)
      : { classes: [table.chosen(hints.labelColumn)], rivals: [] };
  return { name, folder, ...classes };
}

/** The heading, or else the number, by which a column is shown and chosen. */
export function titleOf({ headings }: Grid, column: number): string {
  const isAlone = findColumns(headings, [headings[column]]).length === 1;
  return plainHeading(headings[column]) && isAlone ? headings[column] : String(column + 1);
}

class Columns {
  readonly all: number[];
  readonly rows: string[][];
  /** Of each column, without the empty ones. */
  readonly values: string[][];

  constructor(
    readonly grid: Grid,
    private readonly file: string,
  ) {
    const step = Math.ceil(grid.rows.length / ROWS_LOOKED_AT);
    this.all = range(grid.headings.length);
    this.rows = grid.rows.filter((_, place) => place % step === 0);
    this.values = this.all.map((column) => textsAmong(...this.rows.map((row) => row[column])));
  }

  mostly(column: number, test: (value: string) => boolean): boolean {
    const values = this.values[column];
    return values.length > 0 && values.filter(test).length >= MOST * values.length;
  }

  /** Of `among`, the one with the likeliest of these headings. */
  headed(wanted: string[], among: number[], unique?: string): number | undefined {
    const [first, second] = findColumns(
      among.map((column) => this.grid.headings[column]),
      wanted,
    );
    if (unique && second !== undefined) throw twoColumns(this.file, unique);
    return among[first];
  }

  chosen(title: string): number {
    const titles = this.all.map((column) => titleOf(this.grid, column));
    const column = titles.includes(title)
      ? titles.indexOf(title)
      : (findColumn(titles, [title]) ?? Number(title) - 1);
    if (!this.all.includes(column))
      throw new UserError(`${this.file} has no column "${title}". Choose one of ${someOf(titles, 12)}.`);
    return column;
  }
}

function nameColumns(table: Columns): Pick<LabelColumns, 'name' | 'folder'> {
  const ofImages = table.all.filter((column) => table.mostly(column, namesImage));
  const name =
    table.headed(NAME_HEADINGS, ofImages, 'path') ??
    (ofImages.length === 1
      ? ofImages[0]
      : table.headed(NAME_HEADINGS, ofImages.length > 0 ? [] : table.all, 'path'));
  if (
    name === undefined ||
    !ofImages.includes(name) ||
    table.values[name].some((value) => /[\\/]/.test(value))
  )
    return { name };
  const rest = table.all.filter((column) => !ofImages.includes(column));
  return { name, folder: table.headed(FOLDER_HEADINGS, rest) };
}

function classColumns(
  table: Columns,
  others: number[],
  { classes: known = [], task }: Hints,
): Pick<LabelColumns, 'classes' | 'rivals'> {
  const { grid, values, rows } = table;
  const possible = others.filter((column) => mayHoldClasses(table, column));
  // In Label Studio's own template the answer is "choice", and "label" is what the tasks came with.
  const isTemplate =
    [ANNOTATOR_HEADINGS, ['annotation id']].some(
      (wanted) => findColumn(grid.headings, wanted) !== undefined,
    ) && !grid.headings.includes(KEY_FIELD);
  const headed = table.headed(isTemplate ? ['choice', ...CLASS_HEADINGS] : CLASS_HEADINGS, others, 'label');
  const flags = others.filter(
    (column) =>
      plainHeading(grid.headings[column]) &&
      !NEVER_A_CLASS.test(plainHeading(grid.headings[column])) &&
      values[column].every((value) => HOT.test(value) || COLD.test(value)),
  );
  const hotIn = rows.map((row) => flags.filter((column) => isHot(row[column])).length);
  const isOneHot =
    flags.length > 1 &&
    hotIn.filter((hot) => hot === 1).length >= MOST * hotIn.filter(Boolean).length &&
    hotIn.includes(1);

  if (headed !== undefined) {
    const own = new Set([...values[headed], ...known]);
    const rivals = possible.filter(
      (column) =>
        table.mostly(column, (value) => own.has(value) && !/^\d+$/.test(value)) &&
        rows.some((row) => row[column] && row[column] !== row[headed]),
    );
    return { classes: [headed], rivals };
  }
  const familiar = possible.filter((column) =>
    table.mostly(column, (value) => (choicesInCell(value) ?? [value]).every((name) => known.includes(name))),
  );
  const unflagged = possible.filter((column) => !flags.includes(column));
  const isMultiHot =
    flags.length > 1 &&
    hotIn.some(Boolean) &&
    (task?.formats.prefersFlags(unflagged) ?? unflagged.length === 0);
  if (isOneHot || isMultiHot) return { classes: flags, rivals: [] };
  const [only, another] = familiar.length > 0 ? familiar : possible;
  return only !== undefined && another === undefined
    ? { classes: [only], rivals: [] }
    : { classes: [], rivals: possible };
}

function mayHoldClasses(table: Columns, column: number): boolean {
  const [heading, values] = [plainHeading(table.grid.headings[column]), table.values[column]];
  const isIndex =
    (table.grid.headings.length > 2 || (!heading && table.grid.headings.some(Boolean))) &&
    values.every((value, place) => Number(value) > Number(values[place - 1] ?? -1)) &&
    (!heading || values.length > 5);
  return (
    values.length > 0 &&
    !NEVER_A_CLASS.test(heading) &&
    !isIndex &&
    !areRegions(jsonCell(values[0])) &&
    !values.every((value) => SPLIT.test(value)) &&
    !table.mostly(column, (value) => namesImage(value) || MEASUREMENT.test(value))
  );
}
