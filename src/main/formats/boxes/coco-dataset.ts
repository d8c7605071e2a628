import { posix } from 'node:path';
import { groups, pairs, sum } from 'd3-array';
import { pointsOf, type LabeledObject, type Point } from '../../domain/labels/box';
import type { Mask, MaskSize } from '../../domain/labels/mask';
import { areaOf, edgesOf, maskOf, resampled } from '../../domain/labels/run-lengths';
import { FOR_DETECTORS, type DatasetClass, type DatasetFormat, type DatasetImage } from '../datasets/dataset';
import { SOURCE_HEADING } from '../tables/headings';
import type { Size } from './place';
import { inPixels, tidy } from './shapes';

/**
 * An image's id in our files is this plus its item's. So it is the same in every split and export, and a detector's
 * results cannot be taken for those of another dataset, which counts from 1 or goes by its files' names.
 */
export const FIRST_IMAGE_ID = 1e9;

const SCORE_DECIMALS = 5;

/** What an object's `area` is of, unless it has a mask. */
type Extent = 'box' | 'outline';

export const cocoDataset = (extent: Extent): DatasetFormat => ({
  ...FOR_DETECTORS,
  numbers: 'coco',
  documents: (images, classes) =>
    Object.fromEntries(
      groups(images, ({ split }) => split).map(([split, own]) => [
        `annotations/instances_${split}.json`,
        JSON.stringify(cocoOf(own, classes, extent)),
      ]),
    ),
});

function cocoOf(images: DatasetImage[], classes: DatasetClass[], extent: Extent): object {
  const annotationsOf = cocoAnnotator(classes, extent);
  return {
    ...cocoLists(classes),
    images: images.map(({ file, path, authority, ...image }) => ({
      ...cocoImage(image, posix.basename(file)),
      original_path: path,
      [SOURCE_HEADING]: authority,
    })),
    annotations: images.flatMap((image) => annotationsOf(image, image.label.objects)),
  };
}

type Pictured = Size & { id: number };

export function cocoLists(classes: DatasetClass[]): object {
  return {
    info: { description: 'Exported by labelpick' },
    licenses: [],
    categories: classes.map(({ name, cocoId }) => ({ id: cocoId, name, supercategory: '' })),
  };
}

export function cocoImage({ id, width, height }: Pictured, name: string): object {
  return { id: FIRST_IMAGE_ID + id, file_name: name, width, height };
}

/** It numbers the annotations as they come. */
export function cocoAnnotator(
  classes: DatasetClass[],
  extent: Extent = 'box',
): (image: Pictured, objects: LabeledObject[]) => object[] {
  const categoryIds = new Map(classes.map(({ name, cocoId }) => [name, cocoId]));
  let last = 0;
  return (image, objects) =>
    objects.map((object) => {
      const { box, outline = [] } = inPixels(object, image);
      const { x, y, width, height } = box;
      const mask = object.mask && atSizeOf(image, object.mask);
      const enclosed = sum(outline, (polygon) => Math.abs(polygonArea(pointsOf(polygon))));
      return {
        id: ++last,
        image_id: FIRST_IMAGE_ID + image.id,
        category_id: categoryIds.get(object.class),
        bbox: [x, y, width, height].map(tidy),
        area: mask ? areaOf(edgesOf(mask)) : tidy((extent === 'outline' && enclosed) || width * height),
        segmentation: mask ?? outline.map((polygon) => polygon.map(tidy)),
        iscrowd: Number(object.crowd ?? false),
        score: object.score && Number(object.score.toFixed(SCORE_DECIMALS)),
      };
    });
}

function polygonArea(points: Point[]): number {
  return sum(pairs([...points, points[0]]), ([[x, y], [toX, toY]]) => x * toY - toX * y) / 2;
}

/** A row of features has no size. */
function atSizeOf({ width, height }: Size, mask: Mask): Mask {
  const size: MaskSize = [height, width];
  return width === 0 || mask.size.join() === size.join()
    ? mask
    : maskOf(resampled(edgesOf(mask), mask.size, size), size);
}
