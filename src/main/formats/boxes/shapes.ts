// Every shape becomes a box. One that is no level rectangle keeps its outline.
import { range } from 'd3-array';
import {
  boundsOf,
  cornersOf,
  movedObject,
  pointsOf,
  type Box,
  type LabeledObject,
  type Point,
} from '../../domain/labels/box';
import type { Mask } from '../../domain/labels/mask';
import { boundsOfMask } from '../../domain/labels/run-lengths';
import { numberIn } from '../../domain/values/numbers';
import type { Size } from './place';

const CURVE_POINTS = 72;
const CURVES = new WeakMap<LabeledObject, number[]>();

/** Undefined unless both are given, as numbers or as their text. */
export function sizeOf(...sides: (string | number | null | undefined)[]): Size | undefined {
  const [width, height] = sides.map((side) => numberIn(String(side)));
  return width && height ? { width, height } : undefined;
}

export function boxAt(name: string, [x, y, width, height]: number[]): LabeledObject {
  return { class: name, box: { x, y, width, height } };
}

export function boxBetween(name: string, [left, top, right, bottom]: number[]): LabeledObject {
  return { class: name, box: boundsOf(pointsOf([left, top, right, bottom])) };
}

/** In pixels of the mask. */
export function boxAroundMask(name: string, mask: Mask): LabeledObject {
  return { class: name, box: boundsOfMask(mask), mask };
}

export function boxAround(name: string, outline: number[][]): LabeledObject {
  return { class: name, box: boundsOf(outline.flatMap(pointsOf)), outline };
}

/** As a box it is just its bounds. `withCurve` gives it its outline. It is turned clockwise by `radians`. */
export function ellipseAt(name: string, [x, y]: Point, [a, b]: Point, radians = 0): LabeledObject {
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  const [across, down] = [Math.hypot(a * cosine, b * sine), Math.hypot(a * sine, b * cosine)];
  const object = boxBetween(name, [x - across, y - down, x + across, y + down]);
  const curve = range(CURVE_POINTS).flatMap((point) => {
    const angle = (2 * Math.PI * point) / CURVE_POINTS;
    const [along, aside] = [a * Math.cos(angle), b * Math.sin(angle)];
    return [x + along * cosine - aside * sine, y + along * sine + aside * cosine];
  });
  CURVES.set(object, curve);
  return object;
}

export function withCurve(object: LabeledObject): LabeledObject {
  const curve = CURVES.get(object);
  return curve ? { ...object, outline: [curve] } : object;
}

export function radiansOf(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Clockwise, in pixels. By default about its middle. */
export function rotated(object: LabeledObject, degrees: number, pivot = middleOf(object.box)): LabeledObject {
  if (!(degrees % 360)) return object;
  const [cosine, sine] = [Math.cos, Math.sin].map((part) => part(radiansOf(degrees)));
  const turn = ([x, y]: Point): Point => {
    const [across, down] = [x - pivot[0], y - pivot[1]];
    return [pivot[0] + across * cosine - down * sine, pivot[1] + across * sine + down * cosine];
  };
  return boxAround(object.class, [cornersOf(object.box).flatMap(turn)]);
}

export function middleOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

export function inPixels(object: LabeledObject, { width, height }: Size): LabeledObject {
  return movedObject(object, ([x, y]) => [x * width, y * height]);
}

/** To a hundredth of a pixel. */
export function tidy(pixels: number): number {
  return Number(pixels.toFixed(2));
}
