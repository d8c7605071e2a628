// The rows of Camtrap DP's tables. Before its version 1.0, an event was called a sequence.
import { UserError } from '../../common/messages/errors';
import type { Document } from '../files/document';
import { columnsBesides, passingOver } from '../label-tables/unused-columns';
import { gridsIn, separatorOf, TOP_ROWS } from '../tables/grid';
import { findColumn } from '../tables/headings';

const EVENT = ['event id', 'sequence id'];
const OBSERVATION = {
  media: ['media id'],
  deployment: ['deployment id'],
  event: EVENT,
  start: ['event start'],
  end: ['event end'],
  level: ['observation level'],
  type: ['observation type'],
  species: ['scientific name'],
  method: ['classification method'],
  x: ['bbox x'],
  y: ['bbox y'],
  width: ['bbox width'],
  height: ['bbox height'],
};
const MEDIUM = {
  id: ['media id'],
  deployment: ['deployment id'],
  event: EVENT,
  time: ['timestamp'],
  path: ['file path'],
  name: ['file name'],
};
/** The standard's missing values. */
const MISSING = /^(NA|NaN|nan)$/;

export type Observation = Record<keyof typeof OBSERVATION, string>;
export type Medium = Record<keyof typeof MEDIUM, string>;

interface Table<Row> {
  records: Row[];
  /** Names the columns that are not read. */
  passedOver?: string;
}

const has = (row: string[], ...columns: string[][]): boolean =>
  columns.every((wanted) => findColumn(row, wanted) !== undefined);

/** A table that has been joined to its media names its images itself. */
function isHeaderOfObservations(row: string[]): boolean {
  return (
    has(row, OBSERVATION.type, OBSERVATION.deployment, ['media id', ...EVENT]) &&
    !has(row, [...MEDIUM.path, ...MEDIUM.name])
  );
}

export function hasObservations({ text, worksheets }: Document): boolean {
  if (worksheets) return worksheets.some((sheet) => sheet.slice(0, TOP_ROWS).some(isHeaderOfObservations));
  const top = text.slice(0, 10_000);
  return (
    /observation.?type/i.test(top) &&
    separatorOf(top.split('\n', TOP_ROWS), isHeaderOfObservations) !== undefined
  );
}

export function observationsIn(document: Document): Table<Observation> {
  return recordsIn(document, OBSERVATION, isHeaderOfObservations, 'observationType and mediaID');
}

export function mediaIn(document: Document): Medium[] {
  return recordsIn(
    document,
    MEDIUM,
    (row) => has(row, MEDIUM.id, [...MEDIUM.path, ...MEDIUM.name]),
    'mediaID and filePath',
  ).records;
}

function recordsIn<Field extends string>(
  document: Document,
  fields: Record<Field, string[]>,
  isHeader: (row: string[]) => boolean,
  needed: string,
): Table<Record<Field, string>> {
  const [grid] = gridsIn(document, isHeader);
  if (!grid)
    throw new UserError(`${document.name} lacks Camtrap DP's columns ${needed}. Export the package again.`);
  const columns = (Object.keys(fields) as Field[]).map((field) => ({
    field,
    column: findColumn(grid.headings, fields[field]) ?? -1,
  }));
  const records = grid.rows.map((row) => {
    const record = {} as Record<Field, string>;
    for (const { field, column } of columns)
      record[field] = MISSING.test(row[column]) ? '' : (row[column] ?? '');
    return record;
  });
  const used = columns.map(({ column }) => column);
  return { records, passedOver: passingOver(grid, columnsBesides(grid, used)) };
}
