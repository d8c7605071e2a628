import { posix } from 'node:path';
import { groups } from 'd3-array';
import type { Mask } from '../../domain/labels/mask';
import { FOR_DETECTORS, type DatasetClass, type DatasetFormat, type DatasetImage } from '../datasets/dataset';
import { SOURCE_HEADING } from '../tables/headings';
import type { Size } from './place';
import { areaOf, redrawn } from './run-lengths';
import { inPixels, tidy } from './shapes';

/**
 * An image's id in our files is this plus its item's. So it is the same in every split and export, and a detector's
 * results cannot be taken for those of another dataset, which counts from 1 or goes by its files' names.
 */
export const FIRST_IMAGE_ID = 1e9;

export const cocoDataset: DatasetFormat = {
  ...FOR_DETECTORS,
  numbers: 'coco',
  documents: (images, classes) =>
    Object.fromEntries(
      groups(images, ({ split }) => split).map(([split, own]) => [
        `annotations/instances_${split}.json`,
        JSON.stringify(cocoOf(own, classes)),
      ]),
    ),
};

function cocoOf(images: DatasetImage[], classes: DatasetClass[]): object {
  const categoryIds = new Map(classes.map(({ name, cocoId }) => [name, cocoId]));
  const annotations = images.flatMap((image) =>
    image.label.objects.map((object) => {
      const { box, outline = [] } = inPixels(object, image);
      const { x, y, width, height } = box;
      const mask = object.mask && atSizeOf(image, object.mask);
      return {
        image_id: FIRST_IMAGE_ID + image.id,
        category_id: categoryIds.get(object.class),
        bbox: [x, y, width, height].map(tidy),
        area: mask ? areaOf(mask) : tidy(width * height),
        segmentation: mask ?? outline.map((polygon) => polygon.map(tidy)),
        iscrowd: Number(object.crowd ?? false),
      };
    }),
  );
  return {
    info: { description: 'Exported by labelpick' },
    licenses: [],
    categories: classes.map(({ name, cocoId }) => ({ id: cocoId, name, supercategory: '' })),
    images: images.map(({ id, file, path, width, height, authority }) => ({
      id: FIRST_IMAGE_ID + id,
      file_name: posix.basename(file),
      width,
      height,
      original_path: path,
      [SOURCE_HEADING]: authority,
    })),
    annotations: annotations.map((annotation, place) => ({ id: place + 1, ...annotation })),
  };
}

/** A row of features has no size. */
function atSizeOf({ width, height }: Size, mask: Mask): Mask {
  return width === 0 || (mask.size[0] === height && mask.size[1] === width)
    ? mask
    : redrawn(mask, [height, width]);
}
