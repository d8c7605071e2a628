import { z } from 'zod';
import { ClassName } from '../values/fields';

/** In shares of the upright image's sides, from its top left corner. */
export const Box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const LabeledObject = z.object({
  class: ClassName,
  box: Box,
  /** What was drawn as polygons or as a rotated box. Each part is x, y, x, y and so on. */
  outline: z.array(z.array(z.number())).optional(),
  /** Only a model's have one. */
  score: z.number().optional(),
});

export type Box = z.infer<typeof Box>;
export type LabeledObject = z.infer<typeof LabeledObject>;
export type Point = [x: number, y: number];

/** Boxes that overlap by this much are of one object. */
export const SAME_OBJECT = 0.5;

export function pointsOf(polygon: number[]): Point[] {
  return polygon.flatMap((x, place): Point[] => (place % 2 === 0 ? [[x, polygon[place + 1]]] : []));
}

export function cornersOf({ x, y, width, height }: Box): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function boundsOf(points: Point[]): Box {
  const [[x, right], [y, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  return { x, y, width: right - x, height: bottom - y };
}

/** `move` must keep level lines level or upright. */
export function movedObject<Moved extends LabeledObject>(
  object: Moved,
  move: (point: Point) => Point,
): Moved {
  const outline = object.outline?.map((polygon) => pointsOf(polygon).flatMap(move));
  return { ...object, box: boundsOf(cornersOf(object.box).map(move)), ...(outline && { outline }) };
}

/** Intersection over union. */
export function overlapOf(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const shared = Math.max(0, across) * Math.max(0, down);
  return shared && shared / (a.width * a.height + b.width * b.height - shared);
}
