// What each row of a table of labels says.
import { groups, range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import {
  NOTHING,
  tagged,
  tagsOf,
  textsAmong,
  type Answer,
  type Answers,
  type Hints,
} from '../answers/answers';
import { regionColumnsOf, regionReader } from '../boxes/label-studio-regions';
import type { Drawing } from '../boxes/place';
import { findColumn, SOURCE_HEADING } from '../tables/headings';
import { edgeReader } from './box-rows';
import { tagReader } from './cells';
import { columnsOf, pathIn, titleOf } from './columns';
import type { LabelGrid } from './grids';
import { ANNOTATOR_HEADINGS, KEY_HEADINGS } from './headings';

export function answersOfGrid(grid: LabelGrid, file: string, hints: Hints): Answers {
  const { format, headings } = grid;
  if (grid.rows.length === 0) return { format, answers: [] };
  const at = (...wanted: string[]): number => findColumn(headings, wanted) ?? headings.length;
  const [key, annotator, source] = [at(...KEY_HEADINGS), at(...ANNOTATOR_HEADINGS), at(SOURCE_HEADING)];
  const [status, annotation] = [at('assignment status'), at('annotation id')];
  const hasAnnotations = annotation < headings.length;
  const rows = grid.rows.filter((row) => row[status]?.toLowerCase() !== 'rejected');
  const isSubmitted = (row: string[]): boolean => grid.submitted?.has(row) ?? Boolean(row[annotation]);

  const { regions, ...columns } = sureColumns(grid, file, hints, hasAnnotations || Boolean(grid.submitted));
  const { name, folder, classes, rivals } = columns;
  const { labelIn, hasLists, warning } = tagReader(grid, classes, hints);
  const byEdges = edgeReader(grid, (row) => labelIn(row)?.tags.at(0));
  const drawingIn = regions.length > 0 ? regionReader(regions, isSubmitted) : byEdges;
  const isUnique = folder !== undefined && new Set(rows.map((row) => row[name])).size === rows.length;

  /** One person's rows about an image are several only if there is one for each box. */
  function answerOf(own: string[][]): Answer {
    const [row] = own;
    const answer: Answer = {
      names: textsAmong(pathIn(row, columns), row[key]),
      annotator: row[annotator] || (grid.isJson ? undefined : ''),
      fallback: isUnique && row[folder] ? row[name] : undefined,
      label: own.length > 1 ? tagged(own.flatMap((each) => labelIn(each)?.tags ?? [])) : labelIn(row),
    };
    if (row[source]?.toLowerCase() === 'model') return { ...answer, label: undefined, isByModel: true };
    if (isSubmitted(row)) answer.label ??= NOTHING;
    const { objects = [], canvas, unread }: Partial<Drawing & Answer> = drawingIn?.(own) ?? {};
    if (unread) answer.unread = unread;
    if (objects.length > 0) answer.label = { tags: tagsOf(answer), objects };
    return canvas ? { ...answer, canvas } : answer;
  }
  const answers = byEdges
    ? groups(rows, (row) => `${pathIn(row, columns)}\n${row[annotator]}`).map(([, own]) => answerOf(own))
    : rows.map((row) => answerOf([row]));

  const byModel = answers.filter(({ isByModel }) => isByModel).length;
  const rejected = grid.rows.length - rows.length;
  const rivalry = {
    text: `The labels were taken from ${quoted(grid, classes)}, and differ from those in ${quoted(grid, rivals)}. If that is wrong, choose the column.`,
    remedy: 'chooseLabelColumn' as const,
  };
  return {
    format,
    answers,
    hasLists,
    // Label Studio's short exports can list tasks that nobody has opened, and never a skip.
    listsAll: grid.submitted ? undefined : hasAnnotations ? 'marks' : 'sheet',
    details: textsAmong(
      `images in ${folder === undefined ? 'column' : `columns ${quoted(grid, [folder])} and`} ${quoted(grid, [name])}`,
      classes.length === 1 && `labels in column ${quoted(grid, classes)}`,
      classes.length > 1 && 'a column for each class',
      regions.length > 0 && `boxes in column ${quoted(grid, regions)}`,
      byEdges && 'and a row for each box',
    ),
    warnings: [
      warning,
      classes.length > 0 && rivals.length > 0 && rivalry,
      rejected > 0 && `It has ${count(rejected, 'row')} marked as rejected, which are left out.`,
      byModel > 0 &&
        `A model gave ${count(byModel, 'label')} of this file, and those are left out. Where a person has checked one, empty its "${SOURCE_HEADING}".`,
    ].flatMap((one) => one || []),
  };
}

/** A tool's export in which nobody has marked anything has no column of labels. */
function sureColumns(grid: LabelGrid, file: string, hints: Hints, isOfTool: boolean) {
  const [{ name, folder, classes, rivals }, regions] = [columnsOf(grid, file, hints), regionColumnsOf(grid)];
  const all = quoted(grid, range(grid.headings.length));
  if (name === undefined)
    throw new UserError({
      text: `${file} has no "path" and "label" columns, and it is not clear which names the images: ${all}. Choose it.`,
      remedy: 'choosePathColumn',
    });
  if (classes.length + regions.length > 0 || (isOfTool && rivals.length === 0))
    return { name, folder, rivals, regions, classes: classes.filter((column) => !regions.includes(column)) };
  const text =
    rivals.length > 0
      ? `It is not clear which column of ${file} has the labels: ${quoted(grid, rivals)}. Choose it.`
      : `${file} has no column that looks like labels, among ${all}. Add one, or choose it.`;
  throw new UserError({ text, remedy: 'chooseLabelColumn' });
}

function quoted(grid: LabelGrid, columns: number[]): string {
  const titles = columns.map((column) => `"${titleOf(grid, column)}"`);
  return someOf(titles, 8);
}
