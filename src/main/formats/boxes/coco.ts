import { posix } from 'node:path';
import { group, groups } from 'd3-array';
import { z } from 'zod';
import { UserError } from '../../common/messages/errors';
import type { LabeledObject } from '../../domain/labels/box';
import { NOTHING_HERE } from '../../domain/labels/task';
import { drawn, tagged, type Answer, type Answers } from '../answers/answers';
import { FOR_DETECTORS, type DatasetClass, type DatasetFormat, type DatasetImage } from '../datasets/dataset';
import type { ParsedDocument } from '../files/document';
import { SOURCE_HEADING } from '../tables/headings';
import { boxAround, boxAt, inPixels, rotated, sizeOf, tidy } from './shapes';

export const CocoId = z.union([z.number(), z.string()]).transform(String);
const Side = z.coerce.number().nullish().catch(null);

export const CocoAnnotation = z.object({
  image_id: CocoId,
  category_id: CocoId,
  bbox: z.array(z.coerce.number()).nullish(),
  /** A mask counts as its box. */
  segmentation: z.array(z.array(z.number()).min(6)).catch([]),
  /** As CVAT writes it. */
  attributes: z.object({ rotation: z.number() }).catch({ rotation: 0 }),
  score: z.number().nullish(),
});
export type CocoAnnotation = z.infer<typeof CocoAnnotation>;

export const Coco = z.object({
  images: z.array(z.object({ id: CocoId, file_name: z.string(), width: Side, height: Side })),
  annotations: z.array(CocoAnnotation).default([]),
  categories: z.array(z.object({ id: CocoId, name: z.string() })),
});
export type Coco = z.infer<typeof Coco>;

/** In pixels. Undefined for a label of the whole image. */
export function boxOf(annotation: CocoAnnotation, name: string): LabeledObject | undefined {
  const { bbox, segmentation: outline, attributes } = annotation;
  if (!bbox?.length) return outline.length > 0 ? boxAround(name, outline) : undefined;
  const object = boxAt(name, bbox);
  return outline.length > 0 ? { ...object, outline } : rotated(object, attributes.rotation);
}

/** COCO Camera Traps also labels whole images. */
export function readCoco({ name: file, json: [json] = [] }: ParsedDocument): Answers | undefined {
  if (!z.object({ images: z.array(z.unknown()), annotations: z.array(z.unknown()) }).safeParse(json).success)
    return undefined;
  const { data, error } = Coco.safeParse(json);
  if (!data)
    throw new UserError(
      `${file} is COCO JSON with a fault at ${error.issues[0].path.join('.')} (${error.issues[0].message}). Mend it, or export it again.`,
    );
  const names = new Map(data.categories.map(({ id, name }) => [id, name]));
  const nameOf = ({ category_id: id }: CocoAnnotation): string => {
    const name = names.get(id);
    if (name === undefined)
      throw new UserError(
        `${file} uses the category ${id}, which its list of categories lacks. Export it again.`,
      );
    return name;
  };

  const byImage = group(data.annotations, ({ image_id: id }) => id);
  const answers = data.images.map(({ id, file_name: name, width, height }): Answer => {
    const own = byImage.get(id) ?? [];
    const objects = own.flatMap((annotation) => boxOf(annotation, nameOf(annotation)) ?? []);
    const about = { names: [name], fallback: posix.basename(name.replaceAll('\\', '/')) };
    if (own.length > 0 && objects.length === 0) return { ...about, label: tagged(own.map(nameOf)) };
    return { ...about, ...drawn(objects, { unit: 'pixels', size: sizeOf(width, height), seenAs: 'unsaid' }) };
  });
  // Where the annotator had a class for saying "nothing here", as in our CVAT packages, a bare image does not say it.
  const hasMarks = data.categories.some(({ name }) => name === NOTHING_HERE);
  return { format: 'COCO JSON', answers, listsAll: hasMarks ? 'marks' : undefined };
}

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
      return {
        image_id: FIRST_IMAGE_ID + image.id,
        category_id: categoryIds.get(object.class),
        bbox: [x, y, width, height].map(tidy),
        area: tidy(width * height),
        segmentation: outline.map((polygon) => polygon.map(tidy)),
        iscrowd: 0,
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
