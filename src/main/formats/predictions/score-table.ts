// A table of paths with a score for each class, with one score, or with boxes.
import { bisectLeft, groups, max, min, range, rollups, sort, sum } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { doubtAt, type Prediction } from '../../domain/labels/prediction';
import { textsAmong } from '../answers/answers';
import { columnsOf, pathIn, quoted, sampleOf } from '../label-tables/columns';
import type { LabelGrid } from '../label-tables/grids';
import { mostly, namesImage } from '../label-tables/headings';
import { columnsBesides, passingOver, unusedColumns } from '../label-tables/unused-columns';
import type { Grid } from '../tables/grid';
import { findColumn, plainHeading } from '../tables/headings';
import type { TaskFormats } from '../task-formats';
import { readBoxTable } from './box-table';
import type { Predicted, PredictedImages } from './predicted';
import { scoreIn } from './score-cell';

const NO_SCORE = /^(unnamed\d*|index|(image)?id|width|height|split|fold|label|truelabel|target|)$/;
const PREDICTED = [
  'predicted',
  'prediction',
  'pred',
  'predicted class',
  'predicted label',
  'pred label',
  'class',
  'category',
];
const DOUBT = /uncertain|entropy|doubt|loss|priority/;
const CONFIDENCE = /conf|margin/;
const SHARED_WORD = /^(p|prob|probability|score|logit|conf|confidence)[_ .:-]+/i;
/** Beside the chances of classes, these only sum them up. */
const SUMMARY = /^(max|top1?)?(conf(idence)?|score|prob(ability)?|entropy|uncertainty|margin|loss)$/;

export function readScoreTable(grid: LabelGrid, file: string, task: TaskFormats): PredictedImages {
  const { headings } = grid;
  const found = columnsOf(grid, file, {});
  const { name, folder, frame, image, box, shapes } = found;
  if (box && (name ?? image) !== undefined) return readBoxTable(grid, file, { ...found, box });
  if (!box && shapes.length > 0)
    throw new UserError(
      `${file} has points, masks or other shapes in ${quoted(grid, shapes)}, which cannot be read as boxes. Give it the columns xmin, ymin, xmax and ymax, or remove those.`,
    );
  // A row of totals would change the scale of all the others.
  const ofImages = grid.rows.filter((row) => namesImage(row[name ?? 0] ?? ''));
  const rows = 2 * ofImages.length > grid.rows.length ? ofImages : grid.rows;
  const predicted = findColumn(headings, PREDICTED);
  const sample = sampleOf(rows);
  const isScore = (column: number): boolean =>
    (!NO_SCORE.test(plainHeading(headings[column])) || !headings.some(Boolean)) &&
    2 * sample.filter((row) => Number.isFinite(scoreIn(row[column]))).length > sample.length;
  const numeric = range(headings.length).filter(
    (column) => ![name, folder, frame, predicted].includes(column) && isScore(column),
  );
  const columns = scoresAmong(numeric, { headings, rows: sample });
  if (name === undefined || columns.length === 0)
    throw new UserError(
      `${file} needs a column of paths, and a column of numbers for each class or one with a score. Add them.`,
    );

  const isScored = (row: string[]): boolean =>
    columns.every((column) => Number.isFinite(scoreIn(row[column])));
  const scored = rows.filter(isScored);
  const values = scored.map((row) => columns.map((column) => scoreIn(row[column])));
  const names = columns.map((column) => headings[column].replace(SHARED_WORD, ''));
  const classes = scored.map((row) => row[predicted ?? -1]);
  const { detail, predictions } =
    columns.length > 1
      ? byClass(names, values, task)
      : byOneScore(headings[columns[0]] || 'score', values.flat(), classes);
  const entries = scored.map((row, place): Predicted => ({
    names: [pathIn(row, found)],
    ...predictions[place],
  }));
  const lacking = scored.length === rows.length ? [] : rows.filter((row) => !isScored(row));
  const rest = columnsBesides(grid, [
    name,
    folder,
    frame,
    ...columns,
    columns.length > 1 ? undefined : predicted,
  ]);
  const doubtful = rest.filter(
    (column) => numeric.includes(column) && !SUMMARY.test(plainHeading(headings[column])),
  );
  const others = grid.rows.length - rows.length;
  return {
    format: grid.format,
    details: textsAmong(
      detail,
      passingOver(
        grid,
        rest.filter((column) => !doubtful.includes(column)),
      ),
    ),
    entries: [
      ...(columns.length === 1 && predicted !== undefined ? unitedByImage(entries) : entries),
      ...lacking.map((row) => ({
        names: [pathIn(row, found)],
        unread: 'A score is missing, or is no number.',
      })),
    ],
    unused: [
      ...(grid.unused ?? []),
      ...unusedColumns(grid, doubtful, 'Its numbers are not like the scores in the other columns.'),
      ...(others > 0 ? [{ what: count(others, 'row'), reason: 'No image is named there.' }] : []),
    ],
  };
}

/** A count, a time or a place beside the scores is no class's. */
function scoresAmong(numeric: number[], { headings, rows }: Grid): number[] {
  const valuesOf = (column: number): number[] =>
    rows.map((row) => scoreIn(row[column])).filter(Number.isFinite);
  const addUpTo = (total: number, columns: number[]): boolean =>
    mostly(rows, (row) => Math.abs(sum(columns, (column) => scoreIn(row[column])) / total - 1) < 0.02);
  const summary = numeric.find((column) => SUMMARY.test(plainHeading(headings[column])));
  const others = numeric.filter((column) => !SUMMARY.test(plainHeading(headings[column])));
  const chances = others.filter((column) => valuesOf(column).every((value) => value >= 0 && value <= 1));
  const areCounts = (columns: number[]): boolean => columns.flatMap(valuesOf).every(Number.isInteger);
  const areLogits = others.flatMap(valuesOf).some((value) => value < 0);
  const ofClasses = [
    others.filter((column) => SHARED_WORD.test(headings[column])),
    addUpTo(1, chances) ? chances : [],
    addUpTo(100, others) ? others : [],
    areCounts(others.filter((column) => !chances.includes(column))) && !areCounts(chances) ? chances : [],
    summary === undefined || areLogits ? others : [],
  ].find(({ length }) => length > 1);
  return ofClasses ?? (summary === undefined ? others : [summary]);
}

/** A table may have a row for each of an image's likeliest classes. The model is as sure as it is of the first. */
function unitedByImage(entries: Predicted[]): Predicted[] {
  return groups(entries, ({ names }) => names[0]).map(([, own]) => {
    if (own.length === 1) return own[0];
    const best = rollups(
      own.flatMap(({ scores = [] }) => scores),
      (alike) => max(alike, ([, chance]) => chance) ?? 0,
      ([name]) => name,
    );
    return { names: own[0].names, doubt: min(own, ({ doubt }) => doubt), scores: best };
  });
}

/** For classes that do not compete. */
export function sigmoids(logits: number[]): number[] {
  return logits.map((logit) => 1 / (1 + Math.exp(-logit)));
}

function byClass(names: string[], values: number[][], { chancesOf }: TaskFormats) {
  const scale = [1, 100].find((most) =>
    values.every((row) => row.every((value) => value >= 0 && value <= most)),
  );
  const predictions = values.map((row): Prediction => {
    const chances = scale ? row.map((value) => value / scale) : chancesOf(row);
    return { scores: chances.map((chance, column) => [names[column], chance]) };
  });
  const detail = `with ${scale ? 'a chance' : 'a logit'} for each of ${count(names.length, 'class', 'classes')}`;
  return { detail, predictions };
}

/** Its heading says which way it points. A score that is no chance counts by its rank. */
function byOneScore(heading: string, values: number[], classes: (string | undefined)[]) {
  const rising = sort(values);
  const areChances = rising[0] >= 0 && rising[rising.length - 1] <= 1;
  const [meaning, doubtOf] = DOUBT.test(plainHeading(heading))
    ? ['how unsure the model is', (share: number) => share]
    : CONFIDENCE.test(plainHeading(heading)) || classes[0]
      ? ['how sure the model is', (share: number) => 1 - share]
      : ['a chance, which is least sure at a half', doubtAt];
  const predictions = values.map((value, place): Prediction => {
    const doubt = doubtOf(areChances ? value : bisectLeft(rising, value) / Math.max(1, values.length - 1));
    return { doubt, scores: classes[place] ? [[classes[place], 1 - doubt]] : [] };
  });
  return { detail: `with "${heading}" taken for ${meaning}`, predictions };
}
