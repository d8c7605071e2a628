// Boxes in a table: Label Studio's in one cell, or a row for each box.
import { range } from 'd3-array';
import { z } from 'zod';
import { Box } from '../../domain/labels/box';
import { numberIn } from '../../domain/values/numbers';
import type { Drawing } from '../boxes/place';
import { boxAround, boxBetween, inPixels, rotated, sizeOf } from '../boxes/shapes';
import type { Grid } from '../tables/grid';
import { findColumn } from '../tables/headings';
import { jsonCell } from './choices';

const Names = z.array(z.string()).optional();
const Rectangle = Box.extend({ rotation: z.number().nullish() });
const Polygon = z.object({ points: z.array(z.tuple([z.number(), z.number()])) });

/** In percent of the upright image. */
const Region = z
  .object({
    rectanglelabels: Names,
    polygonlabels: Names,
    labels: Names,
    original_width: z.number().nullish(),
    original_height: z.number().nullish(),
  })
  .and(Rectangle.or(Polygon));
const Regions = z.array(Region).min(1);

export function areRegions(value: unknown): boolean {
  return Regions.safeParse(value).success;
}

export function regionColumnsOf({ headings, rows }: Grid): number[] {
  return range(headings.length).filter((column) =>
    areRegions(jsonCell(rows.find((row) => row[column])?.[column])),
  );
}

/** It gives no drawing for a task that nobody has submitted. */
export function regionReader(columns: number[], isSubmitted: (row: string[]) => boolean) {
  return ([row]: string[][]): Drawing | undefined => {
    const regions = columns.flatMap((column) => Regions.safeParse(jsonCell(row[column])).data ?? []);
    const isFinished = isSubmitted(row);
    if (regions.length === 0 && !isFinished) return undefined;
    const size = sizeOf(regions.at(0)?.original_width, regions.at(0)?.original_height);
    const scale = size
      ? { width: size.width / 100, height: size.height / 100 }
      : { width: 0.01, height: 0.01 };
    const objects = regions.flatMap((region) =>
      (region.rectanglelabels ?? region.polygonlabels ?? region.labels ?? []).map((name) => {
        if ('points' in region) return inPixels(boxAround(name, [region.points.flat()]), scale);
        const object = inPixels({ class: name, box: region }, scale);
        return rotated(object, region.rotation ?? 0, [object.box.x, object.box.y]);
      }),
    );
    return { objects, canvas: { unit: size ? 'pixels' : 'shares', size, seenAs: 'upright', isFinished } };
  };
}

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
