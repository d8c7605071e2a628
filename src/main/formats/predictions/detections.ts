// A detector's output as JSON.
import { groups } from 'd3-array';
import { z } from 'zod';
import { boxOf, Coco, CocoAnnotation, FIRST_IMAGE_ID } from '../boxes/coco';
import { IN_PIXELS, IN_SHARES } from '../boxes/place';
import { boxAt, boxBetween, sizeOf } from '../boxes/shapes';
import { namesInOrder, type Numbering, type Numberings } from './numbering';
import type { Predicted, PredictedImages } from './predicted';

const CocoResult = CocoAnnotation.extend({ score: z.number(), file_name: z.string().optional() });
const CocoResults = z.array(CocoResult).min(1);
type CocoResult = z.infer<typeof CocoResult>;

/** What an image is called in a dataset of ours. */
const DATASET_KEY = /^k[0-9a-f]{12}$/;

const UNNAMED =
  'Nothing names its classes, so they are numbers. Put the COCO file or data.yaml of its dataset beside it.';

const Detection = z.object({ category: z.coerce.string(), bbox: z.array(z.number()) });

const MegaDetector = z.object({
  detection_categories: z.record(z.string(), z.string()).default({ 1: 'animal', 2: 'person', 3: 'vehicle' }),
  /** An image that could not be read has no detections. */
  images: z.array(
    z.object({ file: z.string(), detections: z.array(Detection.extend({ conf: z.number() })).nullish() }),
  ),
});

/** Microsoft's package writes a plain list, with corners in pixels. */
const DetectionList = z.array(
  z.object({ file: z.string(), detections: z.array(Detection.extend({ confidence: z.number() })) }),
);

export function arePredictions(json: unknown): boolean {
  const first: unknown[] = Array.isArray(json) ? json.slice(0, 1) : [];
  return first.length > 0
    ? CocoResult.safeParse(first[0]).success || DetectionList.safeParse(first).success
    : MegaDetector.required().safeParse(json).success;
}

export async function readDetections(
  json: unknown,
  numbering: () => Promise<Numberings>,
): Promise<PredictedImages | undefined> {
  const whole = Coco.safeParse(json).data;
  const results = CocoResults.safeParse(whole?.annotations ?? json).data;
  if (!results) return megaDetector(json) ?? detectionList(json);
  return cocoResults(
    results,
    whole ? { beside: { coco: whole }, exported: {}, ofLabels: {} } : await numbering(),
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
    const objects = own.flatMap((result) => {
      const object = boxOf(result, categories.get(result.category_id) ?? result.category_id);
      return object ? { ...object, score: result.score } : [];
    });
    return {
      names: [own[0].file_name ?? image?.file_name ?? id],
      itemId: exported.coco && itemIdOf(id),
      objects,
      canvas: { ...IN_PIXELS, size: sizeOf(image?.width, image?.height) },
    };
  });
  return { format: 'COCO results', entries, warnings: categories.size > 0 ? [] : [UNNAMED] };
}

/** It turns an image upright before it looks. */
function megaDetector(json: unknown): PredictedImages | undefined {
  const { data } = MegaDetector.safeParse(json);
  const entries = data?.images.flatMap(({ file, detections }): Predicted[] => {
    const objects = detections?.map(({ category, conf: score, bbox }) => ({
      ...boxAt(data.detection_categories[category] ?? category, bbox),
      score,
    }));
    return objects ? [{ names: [file], objects, canvas: IN_SHARES }] : [];
  });
  return entries && { format: 'MegaDetector JSON', entries };
}

function detectionList(json: unknown): PredictedImages | undefined {
  const entries = DetectionList.safeParse(json).data?.map(({ file, detections }): Predicted => {
    const objects = detections.map(({ category, confidence: score, bbox }) => ({
      ...boxBetween(category, bbox),
      score,
    }));
    return { names: [file], objects, canvas: IN_PIXELS };
  });
  return entries && { format: 'MegaDetector JSON', entries };
}
