// Label Studio's regions, which its exports have as JSON in a cell.
import { range } from 'd3-array';
import { z } from 'zod';
import { Box } from '../../domain/labels/box';
import type { Answer } from '../answers/answers';
import { jsonCell } from '../label-tables/choices';
import type { Grid } from '../tables/grid';
import type { Drawing } from './place';
import { boxAround, inPixels, rotated, sizeOf } from './shapes';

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
  return ([row]: string[][]): (Drawing & Pick<Answer, 'unread'>) | undefined => {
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
