// Boxes within one cell, as Kaggle, Hugging Face, pandas and Ultralytics write them. Each gets a row of its own.
import { chunksOf } from '../../common/collections/chunks';
import { NOT_KNOWN } from '../tables/conventions';
import type { Grid } from '../tables/grid';
import { findColumn, plainHeading } from '../tables/headings';
import { choicesInCell, jsonCell, NO_CHOICES } from './choices';
import { geometryOf } from './geometry';
import { ANNOTATOR_HEADINGS, BOX_CLASS_HEADINGS, SCORE_HEADINGS } from './headings';

/** One box's cells, by their headings. */
type Fields = Record<string, string>;

const BOX_CELL =
  /^(pred)?((bounding|b)?box(es)?(string)?|rect(angle)?s?|rois?|objects?|annotations?|detections?|predictions?(string)?|coord(inate)?s)?(xyxyn?|xywhn?)?$/;
const NO_BOX = /^(no_box|\[\s*\]|\{\s*\})$/;
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
/** keras-yolo3 and Roboflow: `10,20,30,40,0 50,60,70,80,1`. */
const WITH_CLASS_NUMBERS = /^(\d+,){4}\d+( +(\d+,){4}\d+)*$/;
const CORNERS = ['x1', 'y1', 'x2', 'y2'];
const ROBOFLOW_FIELDS = ['x', 'y', 'width', 'height', 'confidence', 'class'];
const ROWS_TRIED = 200;

export function mayHoldBoxes(heading: string): boolean {
  return heading !== '' && BOX_CELL.test(plainHeading(heading));
}

/** If a column has boxes, the grid with a row for each. Their fields are further columns, and that one is emptied. */
export function unfolded(grid: Grid): (Grid & { boxCells: number }) | undefined {
  const { headings } = grid;
  const found = headings.map((_, place) => geometryKeysIn(grid, place));
  const column = found.findIndex(Boolean);
  if (column < 0) return undefined;

  // What cannot be read, or is another shape, is a box with no numbers, so that its image gets no label.
  const unreadable = Object.fromEntries(found[column]?.map((key) => [key, '?']) ?? []);
  const boxesOf = grid.rows.map((row) => boxesIn(row[column] ?? '', headings[column]) ?? [{}]);
  const keys = [...new Set(boxesOf.flatMap((boxes) => boxes.flatMap(Object.keys)))];
  const lists = [BOX_CLASS_HEADINGS, SCORE_HEADINGS].flatMap((wanted) => findColumn(headings, wanted) ?? []);
  const rows = grid.rows.flatMap((row, place) => {
    const shared = headings.map((_, each) => (each === column ? '' : (row[each] ?? '')));
    const parts = lists.map((each) => partsOf(shared[each], boxesOf[place].length));
    const boxes = boxesOf[place].map((box): Fields => ({ ...unreadable, ...box }));
    return (boxes.length > 0 ? boxes : [{}]).map((box: Fields, turn) => {
      const cells = [...shared, ...keys.map((key) => box[key] ?? '')];
      for (const [list, own] of parts.entries()) if (own) cells[lists[list]] = own[turn] ?? '';
      return cells;
    });
  });
  return { ...grid, headings: [...headings, ...keys.map(titled)], rows, boxCells: column };
}

/** Which fields of this column's boxes are their numbers. Undefined if it has no boxes. */
function geometryKeysIn(grid: Grid, column: number): string[] | undefined {
  const heading = grid.headings[column];
  if (heading && !mayHoldBoxes(heading)) return undefined;
  const cells = firstCells(grid, column);
  // Label Studio's regions are in percent, and have a reader of their own.
  const ofRegions =
    findColumn(grid.headings, ANNOTATOR_HEADINGS) === undefined
      ? /original_width|[a-z]labels"/
      : /original_width|labels"/;
  if (cells.some((cell) => ofRegions.test(cell))) return undefined;
  const boxes = cells.flatMap((cell) => boxesIn(cell, heading) ?? []);
  if (boxes.length === 0 || 2 * boxes.length < cells.length) return undefined;
  const keys = [...new Set(boxes.flatMap(Object.keys))];
  const rows = boxes.map((box) => keys.map((key) => box[key] ?? ''));
  return geometryOf({ headings: keys.map(titled), rows }).box?.columns.map((place) => keys[place]);
}

function titled(key: string): string {
  return `box ${key}`;
}

function firstCells({ rows }: Grid, column: number): string[] {
  const cells: string[] = [];
  for (const { [column]: cell = '' } of rows) if (!hasNoBox(cell) && cells.push(cell) === ROWS_TRIED) break;
  return cells;
}

function hasNoBox(cell: string): boolean {
  return NOT_KNOWN.test(cell) || NO_BOX.test(cell) || cell === NO_CHOICES;
}

/** A list beside the boxes has a part for each, or else none can be trusted. Undefined for a cell that is no list. */
function partsOf(cell: string, boxes: number): string[] | undefined {
  const list = choicesInCell(cell) ?? literalIn(cell);
  if (!Array.isArray(list)) return undefined;
  return list.length === boxes ? list.map(String) : [];
}

/** Undefined if it has something else. */
function boxesIn(cell: string, heading: string): Fields[] | undefined {
  if (hasNoBox(cell)) return [];
  if (WITH_CLASS_NUMBERS.test(cell) && /[2-9]|\d\d/.test(cell))
    return cell.split(/ +/).map((box) => named([...CORNERS, 'label'], box.split(',')));
  if (!heading) return undefined;
  if (cell.includes('{')) return recordsIn(literalIn(cell));
  if (/^predictionstring$/i.test(heading)) return submittedIn(cell.split(/ +/));
  if (/[a-df-z]/i.test(cell.replace(/tensor|array|np\.\w+/g, ''))) return undefined;
  const groups = cell
    .replace(/np\.\w+\(([^)]*)\)/g, '$1')
    .split(/[;|\])]/)
    .map((group) => group.match(NUMBER) ?? []);
  const filled = groups.filter(({ length }) => length > 0);
  // Two points are a box's corners.
  if (filled.length === 2 && filled.every(({ length }) => length === 2))
    return [named(CORNERS, filled.flat())];
  return filled.length > 0 && filled.every(({ length }) => length === 4)
    ? filled.map((numbers) => named(headingsOfFour(heading), numbers))
    : undefined;
}

function headingsOfFour(heading: string): string[] {
  if (/xyxy|boxesstring/i.test(heading)) return CORNERS;
  return /xywh/i.test(heading) ? ['x', 'y', 'w', 'h'] : ['1', '2', '3', '4'];
}

function named(keys: string[], cells: string[]): Fields {
  return Object.fromEntries(keys.map((key, place) => [key, cells[place]]));
}

/** A submission to Kaggle has for each box perhaps a class, then a score and four numbers. */
function submittedIn(words: string[]): Fields[] | undefined {
  const readings = [['score'], ['label', 'score']].flatMap((start) => {
    const keys = [...start, ...headingsOfFour('')];
    const boxes = [...chunksOf(words, keys.length)].map((cells) => named(keys, cells));
    return words.length % keys.length === 0 && boxes.every(({ score }) => Number(score) <= 1) ? [boxes] : [];
  });
  return readings.at(0);
}

/** JSON, or Python's way of writing the same. */
function literalIn(cell: string): unknown {
  const words: Record<string, string> = { True: 'true', False: 'false', None: 'null', '(': '[', ')': ']' };
  const asJson = (): string =>
    cell.replace(/"(?:[^"\\]|\\.)*"|'([^']*)'|True|False|None|[()]/g, (token, text?: string) =>
      text === undefined ? (words[token] ?? token) : JSON.stringify(text),
    );
  return jsonCell(cell) ?? jsonCell(asJson());
}

/** A record for each box, or one record with a list for each field. */
function recordsIn(value: unknown): Fields[] | undefined {
  const records: unknown[] = [value].flat();
  if (!records.every(isRecord)) return undefined;
  return records.flatMap((record) => {
    const entries = Object.entries(record);
    const boxes = entries.find(
      ([key, own]) => mayHoldBoxes(key) && Array.isArray(own) && own.every(Array.isArray),
    )?.[1];
    if (ROBOFLOW_FIELDS.every((field) => field in record)) return centred(fieldsOf(entries));
    if (!Array.isArray(boxes)) return fieldsOf(entries);
    return boxes.map((_, place) =>
      fieldsOf(entries.map(([key, own]): [string, unknown] => [key, Array.isArray(own) ? own[place] : own])),
    );
  });
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** In Turi Create's `coordinates` and in Roboflow's predictions, x and y are the middle. */
function centred(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([key, cell]) => [/^[xy]$/.test(key) ? `${key} center` : key, cell]),
  );
}

function fieldsOf(entries: [string, unknown][]): Fields {
  const fields: Fields = {};
  for (const [key, value] of entries) {
    if (key === 'coordinates' && isRecord(value) && 'width' in value)
      Object.assign(fields, centred(fieldsOf(Object.entries(value))));
    else if (mayHoldBoxes(key) && isRecord(value)) Object.assign(fields, fieldsOf(Object.entries(value)));
    else if (mayHoldBoxes(key) && Array.isArray(value) && value.length === 4)
      Object.assign(fields, named(headingsOfFour(key), value.map(String)));
    else fields[key] = typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '');
  }
  return fields;
}
