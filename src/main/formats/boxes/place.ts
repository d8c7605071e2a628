// From a file's boxes to those of the upright image.
import { groups } from 'd3-array';
import { count, someOf } from '../../common/messages/words';
import { movedObject, type Box, type LabeledObject, type Point } from '../../domain/labels/box';
import type { Mask, MaskSize } from '../../domain/labels/mask';
import { edgesOf, maskOf, mirrored, transposed } from '../../domain/labels/run-lengths';

export type Size = Pick<Box, 'width' | 'height'>;

/** What a file's coordinates are of. */
export interface Canvas {
  /** Of the image's sides, or of `size` if the file gives one. */
  unit: 'shares' | 'pixels';
  /** The image's, as the file states it. */
  size?: Size;
  /** Which way up the format sees an image with an EXIF turn. Where that depends on the tool, only `size` can tell. */
  seenAs: 'upright' | 'stored' | 'unsaid';
  /** The image's own EXIF orientation, once it has been looked up. */
  orientation?: number;
  /** Someone has said that there is nothing more to draw on it. */
  isFinished?: boolean;
}

export const IN_PIXELS: Canvas = { unit: 'pixels', seenAs: 'upright' };
export const IN_SHARES: Canvas = { unit: 'shares', seenAs: 'upright' };

/** Objects as a file has them, before they are laid on the image. */
export interface Drawing<Drawn = LabeledObject> {
  objects: Drawn[];
  canvas: Canvas;
}

/** For each EXIF orientation from 1, where a point of the stored image is in the upright one. */
const UPRIGHTING: ((point: Point) => Point)[] = [
  ([x, y]) => [x, y],
  ([x, y]) => [1 - x, y],
  ([x, y]) => [1 - x, 1 - y],
  ([x, y]) => [x, 1 - y],
  ([x, y]) => [y, x],
  ([x, y]) => [1 - y, x],
  ([x, y]) => [1 - y, 1 - x],
  ([x, y]) => [y, 1 - x],
];
const FIRST_ON_ITS_SIDE = 5;

/** In pixels. Tools that count from 1, or round, pass the edge by this much. */
const LEEWAY = 1.01;

const MISFITS = {
  scaled: 'are for another size of the image, and were scaled to fit',
  unsure: 'were taken to be on the upright image, which has an EXIF turn that the format says nothing of',
  cut: 'reach outside the image, and were cut at its edge',
  lost: 'include one that is empty or wholly outside the image, which was left out',
};
export type Misfit = keyof typeof MISFITS;

type Placed<Drawn = LabeledObject> = { objects: Drawn[]; misfits: Misfit[] } | { reason: string };

/** `image` is the upright size. A row of features has none, and so nothing to check against. */
export function placeDrawing<Drawn extends LabeledObject>(
  drawing: Drawing<Drawn>,
  image: Size,
): Placed<Drawn> {
  const { unit, size: stated, seenAs, orientation = 1 } = drawing.canvas;
  const upright = image.width > 0 ? image : (stated ?? { width: 1e4, height: 1e4 });
  if (image.width === 0 && !stated && unit === 'pixels')
    return { reason: 'Its boxes are in pixels, and nothing says how large the image is.' };

  if (!drawing.objects.every(({ box }) => Number.isFinite(box.x + box.y + box.width + box.height)))
    return { reason: 'One of its boxes has a coordinate that is no plain number.' };

  if (unit === 'pixels' && areWithinOnePixel(drawing.objects))
    return { reason: 'Its boxes should be in pixels, and seem to be in shares. Multiply them by its sides.' };

  const stored =
    orientation >= FIRST_ON_ITS_SIDE ? { width: upright.height, height: upright.width } : upright;
  const [fitsUpright, fitsStored] = [upright, stored].map((size) => !stated || hasSameShape(stated, size));
  if (stated && !fitsUpright && !fitsStored)
    return {
      reason: `Its ${drawing.objects.some(({ mask }) => mask) ? 'masks' : 'boxes'} are for an image of ${stated.width} × ${stated.height}, and the file is ${upright.width} × ${upright.height}.`,
    };

  const isStored = fitsStored && (seenAs === 'stored' || !fitsUpright);
  const actual = isStored ? stored : upright;
  const { width, height } = unit === 'pixels' ? (stated ?? actual) : { width: 1, height: 1 };
  const turn = (isStored && UPRIGHTING.at(orientation - 1)) || UPRIGHTING[0];
  const [objects, holds] = [[] as Drawn[], { scaled: false, unsure: false, cut: false, lost: false }];
  for (const drawn of drawing.objects) {
    const object = movedObject(drawn, ([x, y]) => turn([x / width, y / height]));
    const box = withinImage(object.box);
    if (!(box.width * box.height > 0)) continue;
    holds.cut ||= passesEdge(object.box, upright);
    // An outline stays as it was given.
    object.box = box;
    if (object.mask && turn !== UPRIGHTING[0]) object.mask = uprightMask(object.mask, orientation);
    objects.push(object);
  }
  if (objects.length === 0 && drawing.objects.length > 0)
    return { reason: 'Its boxes are all empty, or outside the image.' };

  holds.scaled = stated !== undefined && (stated.width !== actual.width || stated.height !== actual.height);
  holds.unsure = seenAs === 'unsaid' && orientation > 1 && fitsUpright && fitsStored && objects.length > 0;
  holds.lost = objects.length < drawing.objects.length;
  return { objects, misfits: (Object.keys(holds) as Misfit[]).filter((misfit) => holds[misfit]) };
}

/** One sentence for each kind of misfit, with the images' names. */
export function describeMisfits(misfits: [name: string, misfit: Misfit][]): string[] {
  return groups(misfits, ([, misfit]) => misfit).map(([misfit, own]) => {
    const names = [...new Set(own.map(([name]) => name))];
    return `The boxes of ${count(names.length, 'image')} ${MISFITS[misfit]}: ${someOf(names, 10)}.`;
  });
}

function uprightMask(mask: Mask, orientation: number): Mask {
  const isOnItsSide = orientation >= FIRST_ON_ITS_SIDE;
  const size: MaskSize = isOnItsSide ? [mask.size[1], mask.size[0]] : mask.size;
  let edges = isOnItsSide ? transposed(edgesOf(mask), mask.size) : edgesOf(mask);
  const [right, low] = UPRIGHTING[orientation - 1]([0, 0]);
  if (right) edges = mirrored(edges, size, 'across');
  if (low) edges = mirrored(edges, size, 'down');
  return maskOf(edges, size);
}

/** As near as whole pixels allow. */
function hasSameShape(one: Size, other: Size): boolean {
  return (
    Math.abs(one.width * other.height - one.height * other.width) <=
    Math.max(one.width, one.height, other.width, other.height)
  );
}

function areWithinOnePixel(objects: LabeledObject[]): boolean {
  return (
    objects.some(({ box }) => box.width > 0 && box.width < 1) &&
    objects.every(({ box }) => Math.max(box.x, box.y, box.width, box.height) <= 1)
  );
}

function passesEdge({ x, y, width, height }: Box, image: Size): boolean {
  return (
    Math.max(-x, x + width - 1) * image.width > LEEWAY || Math.max(-y, y + height - 1) * image.height > LEEWAY
  );
}

function withinImage({ x, y, width, height }: Box): Box {
  const clamp = (share: number): number => Math.min(1, Math.max(0, share));
  return {
    x: clamp(x),
    y: clamp(y),
    width: clamp(x + width) - clamp(x),
    height: clamp(y + height) - clamp(y),
  };
}
