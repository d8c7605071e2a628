import { bisectRight, least, range } from 'd3-array';
import {
  areaOf,
  boundsOf,
  edgesOn,
  insideOf,
  type Edges,
  type MaskSize,
  type Point,
  type Shape,
} from '../../../main/api/contract';

const POINTS_OF_AN_END = 12;
const PICKING: MaskSize = [1000, 1000];

export function withinImage([x, y]: Point): Point {
  return [Math.min(1, Math.max(0, x)), Math.min(1, Math.max(0, y))];
}

/** What a round brush covers on its way between two points, which are in shares. Its `radius` is in pixels of the image. */
export function strokeOf(from: Point, to: Point, radius: number, size: MaskSize): Edges {
  const [height, width] = size;
  const heading = Math.atan2((to[1] - from[1]) * height, (to[0] - from[0]) * width);
  // It always reaches the middle of the pixel that it is on.
  const reach = Math.max(radius, 0.75);
  const end = ([x, y]: Point, turn: number): number[] =>
    range(POINTS_OF_AN_END + 1).flatMap((point) => {
      const angle = heading + Math.PI * (turn + point / POINTS_OF_AN_END);
      return [x + (reach * Math.cos(angle)) / width, y + (reach * Math.sin(angle)) / height];
    });
  return insideOf([...end(to, -0.5), ...end(from, 0.5)], size);
}

export function polygonOf(corners: Point[]): Shape {
  return { box: boundsOf(corners), outline: [corners.flat()] };
}

/** The place of the smallest one that covers a point. */
export function objectAt(objects: Shape[], [x, y]: Point): number | undefined {
  const pixel = Math.floor(x * PICKING[1]) * PICKING[0] + Math.floor(y * PICKING[0]);
  const covers = objects.map((object) => edgesOn(PICKING, object));
  return least(
    range(objects.length).filter((place) => bisectRight(covers[place], pixel) % 2 === 1),
    (place) => areaOf(covers[place]),
  );
}
