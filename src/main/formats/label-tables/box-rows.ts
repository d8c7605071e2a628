// Boxes in a table: Label Studio's in one cell, or a row for each box.
import { range } from 'd3-array';
import { z } from 'zod';
import type { Drawing } from '../answers/answers';
import { boxAround, boxBetween, coordinateIn, inPixels, rotated, sizeOf } from '../boxes/shapes';
import { findColumn } from '../tables/table';

interface Rows {
  headings: string[];
  rows: string[][];
}

const Names = z.array(z.string()).optional();

/** In percent of the upright image. */
const Region = z
  .object({
    rectanglelabels: Names,
    polygonlabels: Names,
    labels: Names,
    original_width: z.number().nullish(),
    original_height: z.number().nullish(),
  })
  .and(
    z.union([
      z.object({
        x: z.number(),
        y: z.number(),
        width: z.number(),
        height: z.number(),
        rotation: z.number().nullish(),
      }),
      z.object({ points: z.array(z.tuple([z.number(), z.number()])) }),
    ]),
  );
const Regions = z.array(Region).min(1);

export function areRegions(value: unknown): boolean {
  return Regions.safeParse(value).success;
}

function regionsIn(cell: string | undefined): z.infer<typeof Region>[] {
  try {
    return cell?.startsWith('[{') ? Regions.parse(JSON.parse(cell)) : [];
  } catch {
    return [];
  }
}

export function regionColumnsOf({ headings, rows }: Rows): number[] {
  const isFilled = (column: number) => (row: string[]) => Boolean(row[column]);
  return range(headings.length).filter(
    (column) => regionsIn(rows.find(isFilled(column))?.[column]).length > 0,
  );
}

export function drawingOfRegions(cells: string[]): Drawing {
  const regions = cells.flatMap(regionsIn);
  const size = sizeOf(regions.at(0)?.original_width, regions.at(0)?.original_height);
  const scale = size ? { width: size.width / 100, height: size.height / 100 } : { width: 0.01, height: 0.01 };
  const objects = regions.flatMap((region) =>
    (region.rectanglelabels ?? region.polygonlabels ?? region.labels ?? []).map((name) => {
      if ('points' in region) return inPixels(boxAround(name, [region.points.flat()]), scale);
      const { x, y, width, height, rotation } = region;
      const object = inPixels({ class: name, box: { x, y, width, height } }, scale);
      return rotated(object, rotation ?? 0, [object.box.x, object.box.y]);
    }),
  );
  return { objects, unit: size ? 'pixels' : 'shares', size, frame: 'upright' };
}

const EDGE_HEADINGS = [
  ['xmin', 'x1', 'left'],
  ['ymin', 'y1', 'top'],
  ['xmax', 'x2', 'right'],
  ['ymax', 'y2', 'bottom'],
];

/** Undefined if the table has no columns for a box's edges. Otherwise it makes one drawing of an image's rows. */
export function edgeReader({
  headings,
  rows,
}: Rows): ((own: string[][], classOf: (row: string[]) => string | undefined) => Drawing) | undefined {
  const edges = EDGE_HEADINGS.flatMap((wanted) => findColumn(headings, wanted) ?? []);
  if (edges.length < EDGE_HEADINGS.length) return undefined;
  const sides = ['width', 'height'].map((side) => findColumn(headings, [`image ${side}`, side]) ?? Infinity);
  const unit = rows.some((row) => edges.some((column) => coordinateIn(row[column]) > 1.5))
    ? 'pixels'
    : 'shares';
  return (own, classOf) => ({
    objects: own.flatMap((row) => {
      const name = classOf(row);
      return name && edges.some((column) => row[column])
        ? boxBetween(
            name,
            edges.map((column) => coordinateIn(row[column])),
          )
        : [];
    }),
    unit,
    size: sizeOf(coordinateIn(own[0][sides[0]]), coordinateIn(own[0][sides[1]])),
    frame: 'unsaid',
  });
}
