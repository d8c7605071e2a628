// MegaDetector's batch output, as its `megadetector-output-format.md` defines it. It turns an image upright before it looks.
import { group, max, rollups, sort } from 'd3-array';
import { z } from 'zod';
import { count } from '../../common/messages/words';
import { numberedFrameName } from '../../domain/items/frame';
import { IN_PIXELS, IN_SHARES } from '../boxes/place';
import { boxAt, boxBetween } from '../boxes/shapes';
import { faultyRecord, hasKeys, type Predicted, type RecordFormat } from './predicted';
import { speciesOrWider, type IsClass } from './species';

const Found = z.object({ category: z.coerce.string(), bbox: z.array(z.number()).length(4) });
const Detection = Found.extend({
  conf: z.number(),
  classifications: z.array(z.tuple([z.coerce.string(), z.number()])).nullish(),
  frame_number: z.int().nullish(),
});
type Detection = z.infer<typeof Detection>;

const ImageRecord = z.object({
  file: z.string(),
  failure: z.string().nullish(),
  detections: z.array(Detection).nullish(),
  frames_processed: z.array(z.int()).nullish(),
});

const Names = z.record(z.string(), z.string());
const Categories = z.object({
  detection_categories: Names.catch({ 1: 'animal', 2: 'person', 3: 'vehicle' }),
  classification_categories: Names.catch({}),
});

const ONE_FRAME =
  "No clip has a class in more than one frame, so the file may give only each class's best frame. A clip's other frames have no prediction.";

export const megaDetector: RecordFormat = {
  title: 'MegaDetector JSON',
  key: 'images',
  nameKey: 'file',
  owns: (record) => hasKeys(record, 'file', 'detections') || hasKeys(record, 'file', 'failure'),
  reader() {
    const uses = new Map<string, number>();
    let [hasEveryFrame, hasBareFrames] = [false, false];
    return {
      // It only counts, so a record need not be checked yet.
      survey(record) {
        const { detections, frames_processed: frames } = Object(record) as z.input<typeof ImageRecord>;
        if (!Array.isArray(detections)) return;
        for (const detection of detections) {
          const category = String((Object(detection) as Detection).category);
          uses.set(category, (uses.get(category) ?? 0) + 1);
        }
        const ofClip = Array.isArray(frames) && ImageRecord.safeParse(record).data?.detections;
        if (!ofClip || ofClip.length === 0) return;
        const framesOf = (some: Detection[]): number => new Set(some.map((one) => one.frame_number)).size;
        hasEveryFrame ||= rollups(ofClip, framesOf, ({ category }) => category).some(
          ([, shown]) => shown > 1,
        );
        hasBareFrames ||= framesOf(ofClip) < frames.length;
      },
      start(json, isClass) {
        const categories = Categories.parse(json);
        const names = new Map(Object.entries(categories.detection_categories));
        // Some tools write a category's name in place of its number.
        for (const name of uses.keys()) if (!names.has(name) && !/^-?\d+$/.test(name)) names.set(name, name);
        const predicted = predictor(names, categories.classification_categories, isClass);
        return {
          entriesOf: (record) => entriesOf(record, predicted, hasEveryFrame),
          warnings: hasBareFrames && !hasEveryFrame ? [ONE_FRAME] : [],
          unused: [...uses].flatMap(([category, times]) =>
            names.has(category)
              ? []
              : {
                  what: `${count(times, 'detection')} of the category ${category}`,
                  reason: 'The file does not list that category, which by its format means no detection.',
                },
          ),
        };
      },
    };
  },
};

type Predictor = (name: string, detections: Detection[]) => Predicted;

/** A box is as sure as its detection. The image's chance of a species is that, times the classifier's. */
function predictor(
  names: Map<string, string>,
  species: Partial<Record<string, string>>,
  isClass: IsClass,
): Predictor {
  return (name, detections) => {
    const chances: [string, number][] = [];
    const objects = detections.flatMap(({ category, conf: score, bbox, classifications }) => {
      const wider = names.get(category);
      if (wider === undefined) return [];
      const guesses = sort(classifications ?? [], ([, chance]) => -chance).map(
        ([id, chance]) => [speciesOrWider(species[id] ?? id, wider, isClass), chance] as const,
      );
      if (guesses.length === 0) guesses.push([wider, 1]);
      for (const [guess, chance] of guesses) chances.push([guess, guess === wider ? score : score * chance]);
      return { ...boxAt(guesses[0][0], bbox), score };
    });
    const scores = detections.some(({ classifications }) => classifications?.length)
      ? rollups(
          chances,
          (own) => max(own, ([, chance]) => chance) ?? 0,
          ([guess]) => guess,
        )
      : undefined;
    return { names: [name], objects, scores, canvas: IN_SHARES };
  };
}

function entriesOf(record: unknown, predicted: Predictor, hasEveryFrame: boolean): Predicted[] {
  const { data, error } = ImageRecord.safeParse(record);
  if (!data) return [faultyRecord(record, 'file', error)];
  const { file, failure, detections, frames_processed: processed } = data;
  if (failure || !detections)
    return [{ names: [file], unread: `The detector failed on it (${failure ?? 'no cause given'}).` }];
  if (!processed && !detections.some(({ frame_number: frame }) => typeof frame === 'number'))
    return [{ ...predicted(file, detections), frame: frameSavedAs(file) }];

  const byFrame = group(detections, ({ frame_number: frame }) => frame ?? -1);
  if (byFrame.has(-1))
    return [{ names: [file], unread: 'One of its detections does not say which frame it is in.' }];
  const bare = hasEveryFrame || detections.length === 0 ? (processed ?? []) : [];
  return [...new Set([...byFrame.keys(), ...bare])].map((frame) =>
    predicted(numberedFrameName(file, frame), byFrame.get(frame) ?? []),
  );
}

/** Its results for single frames name each as a file in a folder with the clip's name. */
function frameSavedAs(file: string): string | undefined {
  const [, clip, number] = /^(.+\.\w+)[/\\]frame(\d{6})\.jpg$/.exec(file) ?? [];
  return clip && numberedFrameName(clip, Number(number));
}

const ListedRecord = z.object({
  file: z.string(),
  detections: z.array(Found.extend({ confidence: z.number() })),
});

/** Microsoft's package writes a plain list, with corners in pixels. */
export const detectionList: RecordFormat = {
  title: 'MegaDetector JSON',
  nameKey: 'file',
  owns: (record) => hasKeys(record, 'file', 'detections') && ListedRecord.safeParse(record).success,
  reader: () => ({
    start: () => ({
      entriesOf(record) {
        const { data, error } = ListedRecord.safeParse(record);
        if (!data) return [faultyRecord(record, 'file', error)];
        const objects = data.detections.map(({ category, confidence: score, bbox }) => ({
          ...boxBetween(category, bbox),
          score,
        }));
        return [{ names: [data.file], objects, canvas: IN_PIXELS }];
      },
    }),
  }),
};
