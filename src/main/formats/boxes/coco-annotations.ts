// What one annotation of a COCO file marks.
import { sum } from 'd3-array';
import { z } from 'zod';
import { LIMITS } from '../../common/limits';
import type { LabeledObject } from '../../domain/labels/box';
import { Mask } from '../../domain/labels/mask';
import { runsOf } from '../../domain/labels/run-lengths';
import type { Size } from './place';
import { boxAround, boxAroundMask, boxAt, rotated } from './shapes';

export const CocoId = z.union([z.number(), z.string()]).transform(String);

/** Its outline is not copied, since outlines are most of a large file. */
export const CocoAnnotation = z.looseObject({
  category_id: CocoId,
  bbox: z.array(z.coerce.number()).nullish(),
  segmentation: z.unknown().optional(),
  iscrowd: z.unknown().optional(),
  keypoints: z.unknown().optional(),
  /** As CVAT writes it. */
  attributes: z.custom<{ rotation?: unknown } | null>().optional(),
  /** In COCO Camera Traps. */
  sequence_level_annotation: z.unknown().optional(),
});
export type CocoAnnotation = z.infer<typeof CocoAnnotation>;

/** The parts of an annotation that may be left out while its box counts, and why they are. */
export const SPARE_PARTS = {
  keypoints: 'Keypoints are not kept. The box around them is.',
  segmentation: "It is no whole polygon, and no mask of its image's size. The box beside it is kept.",
};

/** With no `object` and nothing `unread`, it is a label of the whole image. */
export interface Marked {
  /** In pixels. */
  object?: LabeledObject;
  unread?: string;
  spare: (keyof typeof SPARE_PARTS)[];
}

const NO_SHAPE = /^(attributes|metadata|extra|tags|bbox|segmentation|keypoints|.*_ids)$/;
const SHAPE_WORD = /box|poly|point|mask|segm|shape|ellipse|circle|radius|line|cuboid|^c?[xy]\d?$/i;

/** `size` is the image's, if the file states it. */
export function markedBy(annotation: CocoAnnotation, name: string, size?: Size): Marked {
  const { bbox, segmentation, iscrowd, keypoints, attributes } = annotation;
  const sides = bbox ?? [];
  if (sides.length > 0 && sides.length !== 4)
    return { unread: 'One of its boxes is not four numbers.', spare: [] };
  const { outline, mask, isAll } = segmentationOf(segmentation, size);
  // Some tools fill the box of a polygon with zeros.
  const hasBox = sides.length === 4 && (sides.some((side) => side !== 0) || !(outline ?? mask));
  const hasKeypoints = Array.isArray(keypoints) ? keypoints.some(Boolean) : isFilled(keypoints);

  let object: LabeledObject;
  if (hasBox && !outline && !mask) object = rotated(boxAt(name, sides), Number(attributes?.rotation ?? 0));
  else if (hasBox)
    object = outline
      ? { class: name, box: boxAt(name, sides).box, outline }
      : { ...boxAt(name, sides), mask };
  else if (!isAll)
    return {
      unread: "One of its objects has no box, and no whole polygon or mask of the image's size.",
      spare: [],
    };
  else if (outline) object = boxAround(name, outline);
  else if (mask) object = boxAroundMask(name, mask);
  else {
    const shape = hasKeypoints ? 'keypoints' : unknownShapeOf(annotation);
    return { unread: shape && `One of its objects has "${shape}" and no box.`, spare: [] };
  }
  if (Number(iscrowd) === 1) object.crowd = true;
  return {
    object,
    spare: [...(hasKeypoints ? ['keypoints' as const] : []), ...(isAll ? [] : ['segmentation' as const])],
  };
}

function isFilled(value: unknown): boolean {
  return value instanceof Object ? Object.keys(value).length > 0 : Boolean(value);
}

function unknownShapeOf(annotation: CocoAnnotation): string | undefined {
  return Object.entries(annotation).find(
    ([key, value]) =>
      !NO_SHAPE.test(key) && isFilled(value) && (value instanceof Object || SHAPE_WORD.test(key)),
  )?.[0];
}

function isPolygon(part: unknown): part is number[] {
  return Array.isArray(part) && part.length >= 6 && part.length % 2 === 0 && part.every(Number.isFinite);
}

function segmentationOf(
  given: unknown,
  size?: Size,
): Pick<LabeledObject, 'outline' | 'mask'> & { isAll: boolean } {
  if (Array.isArray(given)) {
    if (given.length > 0 && given.every(isPolygon)) return { outline: given, isAll: true };
    // Some tools leave out the list around a single polygon.
    const parts: unknown[] = typeof given[0] === 'number' ? [given] : given.filter(isFilled);
    const polygons = parts.filter(isPolygon);
    return { outline: polygons.length > 0 ? polygons : undefined, isAll: polygons.length === parts.length };
  }
  if (!isFilled(given)) return { isAll: true };
  const mask = Mask.safeParse(given).data;
  const fits = mask && (!size || (mask.size[0] === size.height && mask.size[1] === size.width));
  return fits && isWhole(mask) ? { mask, isAll: true } : { isAll: false };
}

/** Whether its runs cover its grid exactly. */
function isWhole(mask: Mask): boolean {
  const [runs, pixels] = [runsOf(mask), mask.size[0] * mask.size[1]];
  return pixels <= LIMITS.imagePixels && runs.every((run) => run >= 0) && sum(runs) === pixels;
}
