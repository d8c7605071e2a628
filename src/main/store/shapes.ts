// The coordinates of a label's objects, as bytes. As JSON they took three times the room, in each of four places.
import type { Shape } from '../domain/labels/coverings';
import { STEPS_IN_A_SIDE } from '../domain/labels/label';
import type { Mask } from '../domain/labels/mask';

/** A byte has seven bits of a number, the lowest first, and an eighth that says that more follow. */
const BASE = 128;
const MOST_BYTES = 8;
/** Far outside any image. */
const MOST_STEPS = 2 ** 50;

let scratch = Buffer.alloc(0);

/**
 * Each shape is its box, the count of its polygons, each of those after its length, and the length of its mask's
 * JSON, which follows. The shapes must be canonical, so that a coordinate is a whole number of steps.
 */
export function packShapes(shapes: Shape[]): Buffer {
  const masks = shapes.map(({ mask }) => (mask ? JSON.stringify(mask) : ''));
  let room = 0;
  shapes.forEach(({ outline = [] }, place) => {
    room += 6 * MOST_BYTES + Buffer.byteLength(masks[place]);
    for (const polygon of outline) room += (polygon.length + 1) * MOST_BYTES;
  });
  if (room > scratch.length) scratch = Buffer.alloc(2 * room);
  const bytes = scratch;
  let end = 0;
  function whole(value: number): void {
    for (; value >= BASE; value = Math.floor(value / BASE)) bytes[end++] = value | BASE;
    bytes[end++] = value;
  }
  function coordinate(share: number): void {
    const steps = Math.min(Math.round(Math.abs(share) * STEPS_IN_A_SIDE), MOST_STEPS);
    whole(2 * steps + (share < 0 && steps > 0 ? 1 : 0));
  }
  shapes.forEach(({ box: { x, y, width, height }, outline = [] }, place) => {
    for (const share of [x, y, width, height]) coordinate(share);
    whole(outline.length);
    for (const polygon of outline) {
      whole(polygon.length);
      for (const share of polygon) coordinate(share);
    }
    whole(Buffer.byteLength(masks[place]));
    end += bytes.write(masks[place], end);
  });
  return Buffer.from(bytes.subarray(0, end));
}

export function unpackShapes(bytes: Buffer): Shape[] {
  let end = 0;
  function whole(): number {
    let [value, weight] = [0, 1];
    for (; bytes[end] >= BASE; weight *= BASE) value += (bytes[end++] - BASE) * weight;
    return value + bytes[end++] * weight;
  }
  function coordinate(): number {
    const value = whole();
    const steps = Math.floor(value / 2);
    return (value > 2 * steps ? -steps : steps) / STEPS_IN_A_SIDE;
  }
  function polygon(): number[] {
    const values = new Array<number>(whole());
    for (let place = 0; place < values.length; place++) values[place] = coordinate();
    return values;
  }
  const shapes: Shape[] = [];
  while (end < bytes.length) {
    const shape: Shape = {
      box: { x: coordinate(), y: coordinate(), width: coordinate(), height: coordinate() },
    };
    const outline = Array.from({ length: whole() }, polygon);
    if (outline.length > 0) shape.outline = outline;
    const length = whole();
    if (length > 0) shape.mask = JSON.parse(bytes.toString('utf8', end, (end += length))) as Mask;
    shapes.push(shape);
  }
  return shapes;
}
