// What each row of a table of labels says.
import { group, range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { NOTHING, tagged, textsAmong, type Answer, type Answers, type Hints } from '../answers/answers';
import { findColumn, SOURCE_HEADING } from '../tables/headings';
import { edgeReader, regionColumnsOf, regionsIn } from './box-rows';
import { tagReader } from './cells';
import { columnsOf, titleOf } from './columns';
import type { LabelGrid } from './grids';
import { ANNOTATOR_HEADINGS, KEY_HEADINGS } from './headings';

/** Its columns have to be chosen by the owner. */
export class UnsureColumns extends UserError {}

export function answersOfGrids(grids: LabelGrid[], file: string, hints: Hints): Answers {
  const parts = grids.map((grid) => answersOfGrid(grid, file, hints));
  return {
    ...parts[0],
    answers: parts.flatMap(({ answers }) => answers),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  };
}

function answersOfGrid(grid: LabelGrid, file: string, hints: Hints): Answers {
  const { format, headings, rows } = grid;
  if (rows.length === 0) return { format, answers: [] };
  const quoted = (columns: number[]): string =>
    someOf(
      columns.map((column) => `"${titleOf(grid, column)}"`),
      8,
    );
  const [key, annotator, source, status, annotation] = [
    KEY_HEADINGS,
    ANNOTATOR_HEADINGS,
    [SOURCE_HEADING],
    ['assignment status'],
    ['annotation id'],
  ].map((wanted) => findColumn(headings, wanted) ?? -1);
  // Label Studio's short exports can list tasks that nobody has opened, and never a skip.
  const submitted =
    grid.submitted ?? (annotation < 0 ? undefined : rows.map((row) => Boolean(row[annotation])));

  const regions = regionColumnsOf(grid);
  const { name, folder, rivals, ...found } = columnsOf(grid, file, hints);
  const classes = found.classes.filter((column) => !regions.includes(column));
  const all = quoted(range(headings.length));
  if (name === undefined)
    throw new UnsureColumns({
      text: `${file} has no "path" and "label" columns, and it is not clear which names the images: ${all}. Choose it.`,
      remedy: 'choosePathColumn',
    });
  if (classes.length + regions.length === 0 && (rivals.length > 0 || !submitted))
    throw new UnsureColumns({
      text:
        rivals.length > 0
          ? `It is not clear which column of ${file} has the labels: ${quoted(rivals)}. Choose it.`
          : `${file} has no column that looks like labels, among ${all}. Add one, or choose it.`,
      remedy: 'chooseLabelColumn',
    });

  const { labelIn, hasLists, warning } = tagReader(grid, classes, hints);
  const edges = edgeReader(grid, (row) => labelIn(row)?.tags.at(0));
  const pathIn = (row: string[]): string =>
    folder !== undefined && row[folder] && row[name] ? `${row[folder]}/${row[name]}` : row[name];
  const isUnique = folder !== undefined && new Set(rows.map((row) => row[name])).size === rows.length;

  /** One person's rows about an image are several only if there is one for each box. */
  function marksIn(own: string[][], isSubmitted = false): Pick<Answer, 'label' | 'canvas'> {
    const label = own.length > 1 ? tagged(own.flatMap((row) => labelIn(row)?.tags ?? [])) : labelIn(own[0]);
    const drawing =
      regions.length > 0
        ? regionsIn(
            regions.map((column) => own[0][column]),
            isSubmitted,
          )
        : edges?.(own);
    const said = label ?? (isSubmitted || drawing?.objects.length ? NOTHING : undefined);
    if (!drawing) return { label: said };
    return { label: said && { ...said, objects: drawing.objects }, canvas: drawing.canvas };
  }

  const places = range(rows.length).filter((place) => !/^rejected$/i.test(rows[place][status] ?? ''));
  const subjectOf = (place: number): string => `${pathIn(rows[place])}\n${rows[place][annotator]}`;
  const parts = edges ? [...group(places, subjectOf).values()] : places.map((place) => [place]);
  const answers = parts.map((own): Answer => {
    const row = rows[own[0]];
    return {
      names: textsAmong(pathIn(row), row[key]),
      annotator: row[annotator] || (grid.isJson ? undefined : ''),
      ...(isUnique && row[folder] && { fallback: row[name] }),
      ...(row[source]?.toLowerCase() === 'model'
        ? { isByModel: true }
        : marksIn(
            own.map((place) => rows[place]),
            submitted?.[own[0]],
          )),
    };
  });

  const [byModel, rejected] = [
    answers.filter(({ isByModel }) => isByModel).length,
    rows.length - places.length,
  ];
  return {
    format,
    answers,
    hasLists,
    listsAll: grid.submitted ? undefined : submitted ? 'marks' : 'sheet',
    details: textsAmong(
      `images in ${folder === undefined ? 'column' : `columns ${quoted([folder])} and`} ${quoted([name])}`,
      classes.length === 1 && `labels in column ${quoted(classes)}`,
      classes.length > 1 && 'a column for each class',
      regions.length > 0 && `boxes in column ${quoted(regions)}`,
      edges && 'and a row for each box',
    ),
    warnings: [
      warning,
      classes.length > 0 &&
        rivals.length > 0 && {
          text: `The labels were taken from ${quoted(classes)}, and differ from those in ${quoted(rivals)}. If that is wrong, choose the column.`,
          remedy: 'chooseLabelColumn' as const,
        },
      rejected > 0 && `It has ${count(rejected, 'row')} marked as rejected, which are left out.`,
      byModel > 0 &&
        `A model gave ${count(byModel, 'label')} of this file, and those are left out. Where a person has checked one, empty its "${SOURCE_HEADING}".`,
    ].flatMap((one) => one || []),
  };
}
