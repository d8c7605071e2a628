// Boxes in a table: a row for each box.
import { numberIn } from '../../domain/values/numbers';
import type { Drawing } from '../boxes/place';
import { boxBetween, sizeOf } from '../boxes/shapes';
import type { Grid } from '../tables/grid';
import { findColumn } from '../tables/headings';

const EDGE_HEADINGS = [
  ['xmin', 'x1', 'left'],
  ['ymin', 'y1', 'top'],
  ['xmax', 'x2', 'right'],
  ['ymax', 'y2', 'bottom'],
];

/** Undefined if the table has no columns for a box's edges. Otherwise it makes one drawing of an image's rows. */
export function edgeReader({ headings, rows }: Grid, classOf: (row: string[]) => string | undefined) {
  const columns = EDGE_HEADINGS.flatMap((wanted) => findColumn(headings, wanted) ?? []);
  if (columns.length < EDGE_HEADINGS.length) return undefined;
  const [width, height] = ['width', 'height'].map(
    (side) => findColumn(headings, [`image ${side}`, side]) ?? -1,
  );
  const edgesIn = (row: string[]): number[] => columns.map((column) => numberIn(row[column]));
  const unit = rows.some((row) => edgesIn(row).some((edge) => edge > 1.5)) ? 'pixels' : 'shares';
  return (own: string[][]): Drawing => ({
    objects: own.flatMap((row) => {
      const name = classOf(row);
      return name && columns.some((column) => row[column]) ? boxBetween(name, edgesIn(row)) : [];
    }),
    canvas: { unit, size: sizeOf(own[0][width], own[0][height]), seenAs: 'unsaid' },
  });
}
