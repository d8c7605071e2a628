// What a drag or a key does to a box. It always stays within its image, and loses its mask, which cannot follow it.
import {
  boundsOf,
  cornersOf,
  movedObject,
  type Box,
  type LabeledObject,
  type Point,
} from '../../../main/api/contract';

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export function shifted(object: LabeledObject, [across, down]: Point): LabeledObject {
  const { box } = object;
  const [right, lower] = [
    clamp(across, -box.x, 1 - box.x - box.width),
    clamp(down, -box.y, 1 - box.y - box.height),
  ];
  return movedObject({ ...object, mask: undefined }, ([x, y]) => [x + right, y + lower]);
}

/** From one corner to the opposite. An outline is stretched along. */
export function spanning(object: LabeledObject, ...corners: [Point, Point]): LabeledObject {
  const { box } = object;
  const to = boundsOf(corners.map(([x, y]) => [clamp(x, 0, 1), clamp(y, 0, 1)]));
  if (!object.outline) return { ...object, box: to, mask: undefined };
  return movedObject(object, ([x, y]) => [
    to.x + ((x - box.x) / box.width) * to.width,
    to.y + ((y - box.y) / box.height) * to.height,
  ]);
}

/** By its lower right corner, and never to less than `least`. */
export function grown(object: LabeledObject, [across, down]: Point, least: Point): LabeledObject {
  const { box } = object;
  const [first] = cornersOf(box);
  return spanning(object, first, [
    box.x + Math.max(least[0], box.width + across),
    box.y + Math.max(least[1], box.height + down),
  ]);
}

export const MIDDLE: Box = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 };
