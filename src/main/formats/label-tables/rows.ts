// What each row of a table of labels says.
import { groups, range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { Message } from '../../domain/values/message';
import {
  NOTHING,
  tagged,
  tagsOf,
  textsAmong,
  type Answer,
  type Answers,
  type Hints,
} from '../answers/answers';
import { takesWholeImages } from '../answers/whole-images';
import { regionColumnsOf, regionReader } from '../boxes/label-studio-regions';
import { findColumn, SOURCE_HEADING } from '../tables/headings';
import { boxReader } from './box-rows';
import { tagReader } from './cells';
import { columnsOf, describeNames, pathIn, quoted, type LabelColumns } from './columns';
import type { LabelGrid } from './grids';
import { ANNOTATOR_HEADINGS, KEY_HEADINGS } from './headings';
import { columnsBesides, passingOver, unusedColumns } from './unused-columns';

export function answersOfGrid(grid: LabelGrid, file: string, hints: Hints): Answers {
  const { format, headings } = grid;
  if (grid.rows.length === 0) return { format, answers: [], unused: grid.unused };
  const at = (...wanted: string[]): number => findColumn(headings, wanted) ?? headings.length;
  const [key, annotator, source] = [at(...KEY_HEADINGS), at(...ANNOTATOR_HEADINGS), at(SOURCE_HEADING)];
  const [status, annotation] = [at('assignment status'), at('annotation id')];
  const [leadTime, createdAt] = [at('lead time'), at('created at')];
  // Open Images says with a confidence of 0 that someone has looked for a class, and has not found it.
  const presence = headings.includes('LabelName') ? at('confidence') : headings.length;
  const hasAnnotations = annotation < headings.length;
  const isOfTool = hasAnnotations || Boolean(grid.submitted);
  const approved = grid.rows.filter((row) => row[status]?.toLowerCase() !== 'rejected');
  const rows =
    presence < headings.length ? approved.filter((row) => Number(row[presence] || 1) !== 0) : approved;
  const isSubmitted = (row: string[]): boolean => grid.submitted?.has(row) ?? Boolean(row[annotation]);

  const { regions, ...columns } = sureColumns(grid, file, hints, isOfTool);
  const { name, folder, classes, box, score } = columns;
  const { labelIn, unreadIn, hasLists, warning } = tagReader(grid, classes, hints);
  const classOf = classes.length > 0 ? (row: string[]) => labelIn(row)?.tags.at(0) : undefined;
  // A sheet may have columns for boxes, of which nobody has filled in any.
  const hasBoxRows =
    box !== undefined &&
    regions.length === 0 &&
    (rows.some((row) => box.columns.some((column) => row[column])) || !rows.some((row) => classOf?.(row)));
  const boxes =
    hasBoxRows && !takesWholeImages(hints)
      ? boxReader(grid, file, box, { classOf, isNamed: (row) => Boolean(pathIn(row, columns) || row[key]) })
      : undefined;
  const regionsIn = regions.length > 0 ? regionReader(regions, isSubmitted) : undefined;
  const isUnique = folder !== undefined && new Set(rows.map((row) => row[name ?? 0])).size === rows.length;

  /** One person's rows about an image are several only if there is one for each box. */
  function answerOf(own: string[][]): Answer {
    const [row] = own;
    const answer: Answer = {
      names: textsAmong(pathIn(row, columns), row[key]),
      annotator: row[annotator] || (grid.isJson ? undefined : ''),
      fallback: isUnique && row[folder] ? row[name ?? 0] : undefined,
      label: own.length > 1 ? tagged(own.flatMap((each) => labelIn(each)?.tags ?? [])) : labelIn(row),
    };
    if (row[source]?.toLowerCase() === 'model') return { ...answer, label: undefined, isByModel: true };
    const seconds = Number(row[leadTime]);
    if (seconds > 0 && seconds < Infinity) answer.timing = { seconds, at: row[createdAt] };
    if (isSubmitted(row)) answer.label ??= NOTHING;
    const unread = unreadIn?.(row);
    if (unread) answer.unread = unread;
    const drawing = regionsIn?.(own) ?? boxes?.drawingIn(own);
    if (!drawing) return answer;
    const { objects, ...more } = drawing;
    if (objects.length > 0) answer.label = { tags: tagsOf(answer), objects };
    return { ...answer, ...more };
  }
  const answers = hasBoxRows
    ? groups(rows, (row) => `${pathIn(row, columns)}\n${row[annotator]}`).map(([, own]) => answerOf(own))
    : rows.map((row) => answerOf([row]));

  const used = [
    name,
    folder,
    columns.frame,
    ...classes,
    ...regions,
    key,
    annotator,
    source,
    status,
    annotation,
    presence,
  ];
  const rest = columnsBesides(grid, [...used, ...(boxes ? [...(box?.columns ?? []), ...boxes.columns] : [])]);
  const shapes = rest.filter((column) => box?.columns.includes(column) || columns.shapes.includes(column));
  const spare = rest.filter((column) => columns.spare.includes(column));
  const byModel = answers.filter(({ isByModel }) => isByModel).length;
  const [rejected, absent] = [grid.rows.length - approved.length, approved.length - rows.length];
  const isScored = boxes && score !== undefined && rows.some((row) => /^0?[.,]\d*[1-9]/.test(row[score]));
  const warnings: (Message | false | undefined)[] = [
    ...(grid.warnings ?? []),
    ...(boxes?.warnings ?? []),
    warning,
    doubtAbout(grid, columns),
    isScored && {
      text: `Its boxes have scores in ${quoted(grid, [score])}. If they are a detector's, add it as predictions, and not as labels.`,
      remedy: 'addPredictions',
    },
    rejected > 0 && `It has ${count(rejected, 'row')} marked as rejected, which are left out.`,
    byModel > 0 &&
      `A model gave ${count(byModel, 'label')} of this file, and those are left out. Where a person has checked one, empty its "${SOURCE_HEADING}".`,
  ];
  return {
    format,
    answers,
    hasLists: hasLists && !boxes,
    // Label Studio's short exports can list tasks that nobody has opened, and never a skip.
    listsAll: grid.submitted ? undefined : hasAnnotations ? 'marks' : 'sheet',
    details: textsAmong(
      describeNames(grid, columns),
      classes.length === 1 && `labels in column ${quoted(grid, classes)}`,
      classes.length > 1 && 'a column for each class',
      regions.length > 0 && `boxes in column ${quoted(grid, regions)}`,
      boxes?.detail,
      !isOfTool &&
        passingOver(
          grid,
          rest.filter((column) => !shapes.includes(column) && !spare.includes(column)),
        ),
    ),
    unused: [
      ...(grid.unused ?? []),
      ...unusedColumns(
        grid,
        shapes,
        boxes
          ? 'Only the boxes of a table are read.'
          : "It is of shapes, and this project's labels are of whole images.",
      ),
      ...unusedColumns(
        grid,
        spare,
        'The labels are in another column. Choose that one to say so, or this one if it has them.',
      ),
      ...(absent > 0
        ? [{ what: count(absent, 'row'), reason: 'A confidence of 0 says that the class is absent.' }]
        : []),
    ],
    warnings: warnings.flatMap((one) => one || []),
  };
}

function doubtAbout(grid: LabelGrid, { classes, rivals, isGuess }: LabelColumns): Message | false {
  const why = isGuess ? 'whose heading does not say so' : `and differ from those in ${quoted(grid, rivals)}`;
  return (
    classes.length > 0 &&
    (rivals.length > 0 || Boolean(isGuess)) && {
      text: `The labels were taken from ${quoted(grid, classes)}, ${why}. If that is wrong, choose the column.`,
      remedy: 'chooseLabelColumn',
    }
  );
}

/** A tool's export in which nobody has marked anything has no column of labels, and a table of boxes needs none. */
function sureColumns(grid: LabelGrid, file: string, hints: Hints, isOfTool: boolean) {
  const [columns, regions] = [columnsOf(grid, file, hints), regionColumnsOf(grid)];
  const { name, image, classes, rivals, box, shapes } = columns;
  const all = quoted(grid, range(grid.headings.length));
  if (name === undefined && image === undefined)
    throw new UserError({
      text: `${file} has no "path" and "label" columns, and it is not clear which names the images: ${all}. Choose it.`,
      remedy: 'choosePathColumn',
    });
  if (shapes.length > 0 && !box && regions.length === 0 && !isOfTool && !takesWholeImages(hints))
    throw new UserError({
      text: `${file} has points, masks or other shapes in ${quoted(grid, shapes)}, which cannot be read as boxes. Give it the columns xmin, ymin, xmax and ymax. If its labels are of whole images, choose such a task.`,
      remedy: 'chooseTask',
    });
  const needsNoClass = isOfTool || (box !== undefined && !takesWholeImages(hints));
  if (classes.length + regions.length > 0 || (needsNoClass && rivals.length === 0))
    return { ...columns, regions, classes: classes.filter((column) => !regions.includes(column)) };
  const text =
    rivals.length > 0
      ? `It is not clear which column of ${file} has the labels: ${quoted(grid, rivals)}. Choose it.`
      : `${file} has no column that looks like labels, among ${all}. Add one, or choose it.`;
  throw new UserError({ text, remedy: 'chooseLabelColumn' });
}
