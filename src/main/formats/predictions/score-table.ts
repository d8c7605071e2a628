// A table of paths with a score for each class, or with one score.
import { bisectLeft, range, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { doubtAt, type Prediction } from '../../domain/labels/prediction';
import { numberIn } from '../../domain/values/numbers';
import { columnsOf, pathIn } from '../label-tables/columns';
import type { LabelGrid } from '../label-tables/grids';
import { namesImage } from '../label-tables/headings';
import { findColumn, plainHeading } from '../tables/headings';
import type { TaskFormats } from '../task-formats';
import type { PredictedImages } from './predicted';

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

export function readScoreTable(grid: LabelGrid, file: string, task: TaskFormats): PredictedImages {
  const { headings } = grid;
  const found = columnsOf(grid, file, {});
  const { name, folder } = found;
  // A row of totals would change the scale of all the others.
  const ofImages = grid.rows.filter((row) => namesImage(row[name ?? 0] ?? ''));
  const rows = 2 * ofImages.length > grid.rows.length ? ofImages : grid.rows;
  const predicted = findColumn(headings, PREDICTED);
  const scoreIn = (cell: string | undefined): number =>
    numberIn(cell?.replace('%', '')) / (cell?.includes('%') ? 100 : 1);
  const isScore = (column: number): boolean =>
    (!NO_SCORE.test(plainHeading(headings[column])) || !headings.some(Boolean)) &&
    2 * rows.filter((row) => Number.isFinite(scoreIn(row[column]))).length > rows.length;
  const columns = range(headings.length).filter(
    (column) => ![name, folder, predicted].includes(column) && isScore(column),
  );
  if (name === undefined || columns.length === 0)
    throw new UserError(
      `${file} needs a column of paths, and a column of numbers for each class or one with a score. Add them.`,
    );

  const scored = rows.filter((row) => columns.every((column) => Number.isFinite(scoreIn(row[column]))));
  const values = scored.map((row) => columns.map((column) => scoreIn(row[column])));
  const names = columns.map((column) => headings[column].replace(SHARED_WORD, ''));
  const classes = scored.map((row) => row[predicted ?? -1]);
  const { detail, predictions } =
    columns.length > 1
      ? byClass(names, values, task)
      : byOneScore(headings[columns[0]] || 'score', values.flat(), classes);
  const lacking = rows.length - scored.length;
  return {
    format: grid.format,
    details: [detail],
    entries: scored.map((row, place) => ({ names: [pathIn(row, found)], ...predictions[place] })),
    warnings:
      lacking > 0 ? [`A score is missing or no number in ${count(lacking, 'row')}, which are left out.`] : [],
  };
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
