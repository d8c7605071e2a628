import { groups, range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { textsAmong, type Answer, type Answers, type Hints } from '../answers/answers';
import { SOURCE_HEADING } from '../tables/label-headers';
import { findColumn } from '../tables/table';
import { drawingOfRegions, edgeReader, regionColumnsOf } from './box-rows';
import { classReader } from './class-cells';
import { columnsOf, titleOf, type LabelColumns } from './columns';
import type { Grid } from './grids';
import { ANNOTATOR_HEADINGS, KEY_HEADINGS, STATUS_HEADINGS } from './headings';

/** Its columns have to be chosen by the owner. */
export class UnsureColumns extends UserError {}

/** What the rows say, apart from whose they are. */
interface Labels extends Pick<Answers, 'warnings' | 'task'> {
  detail: string;
  /** By the place of a row. One with none belongs to an earlier row's label. */
  of(place: number): Pick<Answer, 'classes' | 'drawing' | 'isNothing'> | undefined;
}

export function answersOfGrid(grid: Grid, file: string, hints: Hints): Answers {
  const { headings, rows } = grid;
  if (rows.length === 0) return { format: grid.format, answers: [] };
  const drawn = regionColumnsOf(grid);
  const plain =
    drawn.length > 0
      ? { ...grid, rows: rows.map((row) => row.map((cell, column) => (drawn.includes(column) ? '' : cell))) }
      : grid;
  const columns = columnsOf(plain, file, hints);
  const { name, folder } = columns;
  if (name === undefined)
    throw new UnsureColumns(
      `${file} has no "path" and "label" columns, and it is not clear which names the images: ${quoted(grid, range(headings.length))}. Choose it (--path-column).`,
    );

  const [key, annotator, status, source] = [
    KEY_HEADINGS,
    ANNOTATOR_HEADINGS,
    STATUS_HEADINGS,
    [SOURCE_HEADING],
  ].map((wanted) => findColumn(headings, wanted) ?? Infinity);
  const pathIn = (row: string[]): string =>
    folder !== undefined && row[folder] && row[name] ? `${row[folder]}/${row[name]}` : row[name];
  const labels =
    regionLabels(grid, drawn, columns, hints) ??
    cellLabels(plain, columns, file, hints, (row) => `${pathIn(row)}\n${row[annotator]}`);

  const isUnique = folder !== undefined && new Set(rows.map((row) => row[name])).size === rows.length;
  const answers = rows.flatMap((row, place): Answer[] => {
    const label = labels.of(place);
    if (!label) return [];
    const { classes, ...more } = label;
    const answer = {
      names: textsAmong(pathIn(row), row[key]),
      classes,
      annotator: row[annotator] || (grid.isJson ? undefined : ''),
      ...(isUnique && row[folder] && { fallback: row[name] }),
    };
    if (row[source]?.toLowerCase() === 'model') return [{ ...answer, classes: [], isByModel: true }];
    return [
      row[status]?.toLowerCase() === 'rejected'
        ? { ...answer, classes: [], isRejected: true }
        : { ...answer, ...more },
    ];
  });

  const byModel = answers.filter(({ isByModel }) => isByModel).length;
  return {
    format: rows.some((row) => row[status]) ? 'Mechanical Turk results' : grid.format,
    answers,
    task: labels.task,
    listsAll: listingOf(
      grid,
      rows.some((row) => row[status]),
    ),
    details: [
      folder === undefined
        ? `images in column ${quoted(grid, [name])}`
        : `images in columns ${quoted(grid, [folder])} and ${quoted(grid, [name])}`,
      labels.detail,
    ],
    warnings: [
      ...(labels.warnings ?? []),
      ...(byModel > 0
        ? [
            `A model gave ${count(byModel, 'label')} of this file, and those are left out. Where a person has checked one, empty its "${SOURCE_HEADING}".`,
          ]
        : []),
    ],
  };
}

/** Label Studio's short exports can list tasks that nobody has opened, and never a skip. */
function listingOf(grid: Grid, hasStatus: boolean): Answers['listsAll'] {
  if (grid.submitted || hasStatus) return undefined;
  return submittedRows(grid) ? 'marks' : 'sheet';
}

/** Label Studio's boxes, unless the project wants what else the file has. */
function regionLabels(
  grid: Grid,
  drawn: number[],
  { classes }: LabelColumns,
  { task }: Hints,
): Labels | undefined {
  const submitted = submittedRows(grid);
  const hasOthers = classes.some((column) => !drawn.includes(column));
  if (task?.hasBoxes ? !submitted && drawn.length === 0 : drawn.length === 0 || (task && hasOthers))
    return undefined;
  // Choices alone do not say that an image has no objects.
  if (drawn.length === 0 && grid.rows.some((row) => classes.some((column) => row[column]))) return undefined;
  return {
    detail: drawn.length > 0 ? `boxes in column ${quoted(grid, drawn)}` : 'no boxes',
    of(place) {
      const drawing = drawingOfRegions(drawn.map((column) => grid.rows[place][column]));
      if (drawing.objects.length > 0) return { classes: [], drawing };
      return submitted?.[place] ? { classes: [], drawing, isNothing: true } : { classes: [] };
    },
  };
}

function cellLabels(
  grid: Grid,
  { classes, rivals }: LabelColumns,
  file: string,
  hints: Hints,
  subjectOf: (row: string[]) => string,
): Labels {
  const { headings, rows } = grid;
  if (classes.length === 0)
    throw new UnsureColumns(
      rivals.length > 0
        ? `It is not clear which column of ${file} has the labels: ${quoted(grid, rivals)}. Choose it (--label-column).`
        : `${file} has no column that looks like labels, among ${quoted(grid, range(headings.length))}. Add one, or choose it (--label-column).`,
    );

  const { read, task, warnings } = classReader(grid, classes, hints);
  const detail = classes.length > 1 ? 'a column for each class' : `labels in column ${quoted(grid, classes)}`;
  if (rivals.length > 0)
    warnings.push(
      `The labels were taken from ${quoted(grid, classes)}, and differ from those in ${quoted(grid, rivals)}. If that is wrong, choose the column (--label-column).`,
    );

  const drawingOf = hints.task?.hasBoxes === false ? undefined : edgeReader(grid);
  if (drawingOf) {
    const parts = new Map(
      groups(range(rows.length), (place) => subjectOf(rows[place])).map(([, own]) => [
        own[0],
        own.map((place) => rows[place]),
      ]),
    );
    const of: Labels['of'] = (place) =>
      parts.has(place)
        ? { classes: [], drawing: drawingOf(parts.get(place) ?? [], (row) => read(row).classes.at(0)) }
        : undefined;
    return { detail: `${detail}, and a row for each box`, warnings, of };
  }

  const submitted = hints.task?.isSingle ? undefined : submittedRows(grid);
  const of: Labels['of'] = (place) => {
    const label = read(rows[place]);
    return label.classes.length === 0 && submitted?.[place] ? { classes: [], isNothing: true } : label;
  };
  return { detail, task, warnings, of };
}

/** Label Studio's short exports leave the skips out. */
function submittedRows({ headings, rows, submitted }: Grid): boolean[] | undefined {
  const annotation = findColumn(headings, ['annotation id']);
  return submitted ?? (annotation === undefined ? undefined : rows.map((row) => Boolean(row[annotation])));
}

function quoted(grid: Grid, columns: number[]): string {
  return someOf(
    columns.map((column) => `"${titleOf(grid, column)}"`),
    8,
  );
}
