import { z } from 'zod';
import { UserError } from '../../common/messages/errors';
import { answersOfMarks, unbounded, unknownShape, type Mark, type MarkedImage } from '../boxes/marks';
import { IN_SHARES } from '../boxes/place';
import { boxAround, boxAt } from '../boxes/shapes';
import { classFieldOf, unusedFields, type Described } from '../drawing-tools/class-field';
import type { ParsedDocument } from '../files/document';
import type { Answers, Hints } from './answers';

const FORMAT = 'a FiftyOne dataset';

const Name = z.union([z.int(), z.string()]);
const Entry: z.ZodType<Entry> = z.union([
  Name.transform((label) => ({ label })),
  z.looseObject({ label: Name.nullish() }),
]);
const Entries = z.union([
  z.array(Entry.nullable()).transform((all) => all.filter((entry) => entry !== null)),
  Entry.transform((entry) => [entry]),
]);
const Dataset = z.object({
  classes: z.array(z.string()).nullish(),
  labels: z.record(z.string(), Entries.nullable()),
});
const Samples = z.object({ samples: z.array(z.looseObject({ filepath: z.string() })) });
const Field = z.looseObject({ _cls: z.string() });
const Detection = z.object({ bounding_box: z.array(z.number()).length(4) });
const Polyline = z.object({
  points: z.array(z.array(z.tuple([z.number(), z.number()]))),
  closed: z.boolean().catch(false),
  filled: z.boolean().catch(false),
});
type Entry = Record<string, unknown> & { label?: string | number | null };

/** Beside these, the entry of a class has only its attributes. */
const SHAPE_FIELDS = ['bounding_box', 'points', 'support', 'mask', 'mask_path'];
const NO_LABELS = /Metadata$|^GeoLocation|^Regression$/;

export function readFiftyOne(file: ParsedDocument, hints: Hints): Answers | undefined {
  return readLabelsFile(file.json?.[0]) ?? readSamples(file, hints);
}

/** The `labels.json` of a dataset of classes or of detections. Its names are paths under `data/`, with no extension. */
function readLabelsFile(json: unknown): Answers | undefined {
  const { data } = Dataset.safeParse(json);
  if (!data) return undefined;
  return answersOf(
    Object.entries(data.labels).map(([name, entries]) => ({
      name,
      entries: entries ?? undefined,
    })),
    data.classes,
  );
}

/** The samples of its own format, each with the kinds of its fields of labels. */
export function fiftyOneRecords({
  json,
}: ParsedDocument): (Described & { sample: Record<string, unknown> })[] | undefined {
  return Samples.safeParse(json?.[0]).data?.samples.map((sample) => {
    const kinds = Object.entries(sample).flatMap(([field, value]): [string, string[]][] => {
      const kind = Field.safeParse(value).data?._cls;
      return kind === undefined || NO_LABELS.test(kind) ? [] : [[field, [kind]]];
    });
    return { name: sample.filepath, fields: new Map(kinds), sample };
  });
}

/** The `samples.json` of its own format. */
function readSamples(file: ParsedDocument, hints: Hints): Answers | undefined {
  const records = fiftyOneRecords(file) ?? [];
  const field = classFieldOf(records, file.name, hints);
  if (field === undefined) return undefined;

  const samples = records.map(({ name, sample }) => {
    const { data: own } = Field.safeParse(sample[field]);
    // "Detections" has its list under "detections".
    return {
      name,
      entries: own && Entries.safeParse(own[own._cls.toLowerCase()] ?? own).data,
    };
  });
  const read = answersOf(samples);
  return { ...read, details: [`labels in field "${field}"`], unused: unusedFields(records, field) };
}

function answersOf(samples: { name: string; entries?: Entry[] }[], classes?: string[] | null): Answers {
  function classOf({ label }: Entry): string {
    const name = typeof label === 'number' && classes ? classes[label] : String(label ?? '');
    if (name === undefined)
      throw new UserError(`The dataset uses class number ${label}, which its list of classes lacks.`);
    return name;
  }
  const isShape = (entry: Entry): boolean =>
    SHAPE_FIELDS.some((field) => field in entry) || (entry._cls ?? 'Classification') !== 'Classification';
  const hasShapes = samples.some(({ entries }) => entries?.some(isShape));
  const images = samples.map(({ name, entries }): MarkedImage =>
    hasShapes
      ? {
          names: [name],
          marks: entries?.map((entry) => markOf(classOf(entry), entry)) ?? [],
          canvas: entries && IN_SHARES,
        }
      : { names: [name], marks: [], tags: entries?.map(classOf).filter(Boolean) },
  );
  return { ...answersOfMarks(FORMAT, images), listsAll: 'tool' };
}

function markOf(name: string, entry: Entry): Mark {
  const [{ data: detection }, { data: polyline }] = [Detection.safeParse(entry), Polyline.safeParse(entry)];
  if (detection) return boxAt(name, detection.bounding_box);
  if (polyline?.closed || polyline?.filled)
    return boxAround(
      name,
      polyline.points.map((part) => part.flat()),
    );
  const kind =
    z.string().safeParse(entry._cls).data ?? Object.keys(entry).find((key) => key !== 'label') ?? 'label';
  return 'points' in entry ? unbounded(kind) : unknownShape(kind);
}
