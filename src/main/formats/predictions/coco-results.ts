// A detector's output as COCO's results.
import { groups } from 'd3-array';
import { z } from 'zod';
import { CocoLists } from '../boxes/coco';
import { CocoAnnotation, CocoId, markedBy } from '../boxes/coco-annotations';
import { FIRST_IMAGE_ID } from '../boxes/coco-dataset';
import { IN_PIXELS } from '../boxes/place';
import { sizeOf } from '../boxes/shapes';
import { namesInOrder, type Numbering, type Numberings } from './numbering';
import type { Predicted, PredictedImages } from './predicted';

const CocoResult = CocoAnnotation.extend({
  image_id: CocoId,
  score: z.number(),
  file_name: z.string().optional(),
});
const CocoResults = z.array(CocoResult).min(1);
type CocoResult = z.infer<typeof CocoResult>;

/** What an image is called in a dataset of ours. */
const DATASET_KEY = /^k[0-9a-f]{12}$/;

const UNNAMED =
  'Nothing names its classes, so they are numbers. Put the COCO file or data.yaml of its dataset beside it.';

export function areCocoResults(json: unknown): boolean {
  return Array.isArray(json) && CocoResult.safeParse(json[0]).success;
}

/** A list of results, or a whole COCO file whose annotations have scores. */
export async function readCocoResults(
  json: unknown,
  numbering: () => Promise<Numberings>,
): Promise<PredictedImages | undefined> {
  const whole = CocoLists.extend({ annotations: z.unknown() }).safeParse(json).data;
  const results = CocoResults.safeParse(whole?.annotations ?? json).data;
  return (
    results &&
    cocoResults(results, whole ? { beside: { coco: whole }, exported: {}, ofLabels: {} } : await numbering())
  );
}

/** Results on the images of our own export have its numbers, whatever lies beside them. */
function numberingFor(results: CocoResult[], { beside, exported, ofLabels }: Numberings): Numbering {
  if (exported.coco && results.every(({ image_id: id }) => itemIdOf(id))) return { coco: exported.coco };
  if (exported.yolo && results.every(({ image_id: id }) => DATASET_KEY.test(id)))
    return { yolo: exported.yolo };
  const own = { coco: exported.coco ?? ofLabels.coco, yolo: exported.yolo ?? ofLabels.yolo };
  const ownNames = namesInOrder(own)?.names ?? {};
  const isOfAnotherDataset = Object.entries(beside.yolo?.names ?? {}).some(
    ([number, name]) => ownNames[Number(number)] !== name,
  );
  return beside.coco || isOfAnotherDataset ? beside : own;
}

function itemIdOf(imageId: string): number | undefined {
  const id = Number(imageId) - FIRST_IMAGE_ID;
  return id > 0 && id < FIRST_IMAGE_ID ? id : undefined;
}

/** The names of the categories, by their ids in these results. */
function categoriesOf(results: CocoResult[], numbering: Numbering): Map<string, string | undefined> {
  const listed = new Map(numbering.coco?.categories.map(({ id, name }) => [id, name]));
  const hasZero = results.some(({ category_id: id }) => id === '0');
  // Otherwise the detector has counted the classes itself.
  if (numbering.coco && (!hasZero || listed.has('0'))) return listed;
  const names = namesInOrder(numbering)?.names ?? {};
  // Ultralytics counts from 0, or from 1 in the versions that also write each file's name.
  const first = Number(!hasZero && results.some((one) => one.file_name ?? !names[Number(one.category_id)]));
  return new Map(Object.entries(names).map(([number, name]) => [String(Number(number) + first), name]));
}

function cocoResults(results: CocoResult[], numberings: Numberings): PredictedImages {
  const { beside, exported, ofLabels } = numberings;
  const images = new Map((beside.coco ?? ofLabels.coco)?.images.map((image) => [image.id, image]));
  const categories = categoriesOf(results, numberingFor(results, numberings));

  const entries = groups(results, ({ image_id: id }) => id).map(([id, own]): Predicted => {
    const image = own[0].file_name === undefined ? images.get(id) : undefined;
    const size = sizeOf(image?.width, image?.height);
    const marked = own.map((result) =>
      markedBy(result, categories.get(result.category_id) ?? result.category_id, size),
    );
    const objects = marked.flatMap(({ object }, place) =>
      object ? { ...object, score: own[place].score } : [],
    );
    const boxless = objects.length < own.length ? 'One of its results has no box.' : undefined;
    return {
      names: [own[0].file_name ?? image?.file_name ?? id],
      itemId: exported.coco && itemIdOf(id),
      objects,
      canvas: { ...IN_PIXELS, size },
      unread: marked.find(({ unread }) => unread)?.unread ?? boxless,
    };
  });
  return { format: 'COCO results', entries, warnings: categories.size > 0 ? [] : [UNNAMED] };
}
