// A detector's boxes in a table.
import { groups, max } from 'd3-array';
import { textsAmong } from '../answers/answers';
import { boxReader } from '../label-tables/box-rows';
import { describeNames, pathIn, quoted, type LabelColumns } from '../label-tables/columns';
import type { BoxColumns } from '../label-tables/geometry';
import type { LabelGrid } from '../label-tables/grids';
import { columnsBesides, passingOver, unusedColumns } from '../label-tables/unused-columns';
import type { PredictedImages } from './predicted';
import { scoreIn } from './score-cell';

export function readBoxTable(
  grid: LabelGrid,
  file: string,
  columns: LabelColumns & { box: BoxColumns },
): PredictedImages {
  const { name, folder, frame, classes, box, score, shapes } = columns;
  const [named] = classes;
  const scale = score !== undefined && (max(grid.rows, (row) => scoreIn(row[score])) ?? 0) > 1 ? 100 : 1;
  const boxes = boxReader(grid, file, box, {
    isNamed: (row) => pathIn(row, columns) !== '',
    // pandas writes whole numbers as `1.0` among other numbers.
    classOf: named === undefined ? undefined : (row) => row[named]?.replace(/^(\d+)[.,]0$/, '$1'),
    scoreOf: score === undefined ? undefined : (row) => scoreIn(row[score]) / scale,
  });
  const rest = columnsBesides(grid, [name, folder, frame, named, score, ...box.columns, ...boxes.columns]);
  return {
    format: grid.format,
    entries: groups(grid.rows, (row) => pathIn(row, columns)).map(([path, own]) => ({
      names: [path],
      ...boxes.drawingIn(own),
    })),
    details: textsAmong(
      describeNames(grid, columns),
      named !== undefined && `classes in column ${quoted(grid, [named])}`,
      boxes.detail,
      passingOver(
        grid,
        rest.filter((column) => !shapes.includes(column)),
      ),
    ),
    unused: [
      ...(grid.unused ?? []),
      ...unusedColumns(
        grid,
        rest.filter((column) => shapes.includes(column)),
        'Only the boxes of a table are read.',
      ),
    ],
    warnings: [
      ...(grid.warnings ?? []),
      ...boxes.warnings,
      ...(score === undefined
        ? ['It has no column "score" or "confidence", so each box counts as sure.']
        : []),
    ],
  };
}
