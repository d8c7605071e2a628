import { z } from 'zod';
import { ClassName } from '../values/fields';
import { Mask } from './mask';

/** In shares of the upright image's sides, from its top left corner. */
export const Box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const LabeledObject = z.object({
  class: ClassName,
  box: Box,
  /** What was drawn as polygons or as a rotated box. Each part is x, y, x, y and so on. */
  outline: z.array(z.array(z.number())).optional(),
  mask: Mask.optional(),
  /** It is a region with many of its class that nobody has told apart, as COCO's `iscrowd` says. */
  crowd: z.literal(true).optional(),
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
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    x = Math.min(x, point[0]);
    y = Math.min(y, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return { x, y, width: right - x, height: bottom - y };
}

/** `move` must keep level lines level or upright. */
export function movedObject<Moved extends LabeledObject>(
  object: Moved,
  move: (point: Point) => Point,
): Moved {
  const { x, y, width, height } = object.box;
  const moved = { ...object, box: boundsOf([move([x, y]), move([x + width, y + height])]) };
  if (object.outline) moved.outline = object.outline.map((polygon) => movedPolygon(polygon, move));
  return moved;
}

function movedPolygon(polygon: number[], move: (point: Point) => Point): number[] {
  const moved = polygon.slice();
  for (let place = 0; place < polygon.length; place += 2) {
    const point = move([polygon[place], polygon[place + 1]]);
    moved[place] = point[0];
    moved[place + 1] = point[1];
  }
  return moved;
}

/** Those that are one object each. */
export function withoutCrowds<Drawn extends Pick<LabeledObject, 'crowd'>>(objects: Drawn[]): Drawn[] {
  return objects.filter(({ crowd }) => !crowd);
}

/** The area that they share. */
export function intersectionOf(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** Intersection over union. */
export function overlapOf(a: Box, b: Box): number {
  const shared = intersectionOf(a, b);
  return shared && shared / (a.width * a.height + b.width * b.height - shared);
}
