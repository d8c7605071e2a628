// Apple's Create ML and Turi Create, as labelImg, RectLabel and Roboflow write them too.
import { z } from 'zod';
import { Box } from '../../domain/labels/box';
import { textsAmong, type Answers } from '../answers/answers';
import { answersOfMarks, unknownShape, type Mark, type MarkedImage } from '../boxes/marks';
import type { Canvas } from '../boxes/place';
import { boxAt } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';

const Annotation = z.looseObject({ label: z.union([z.string(), z.number().transform(String)]).catch('') });
const Entry = z.looseObject({
  annotations: z.array(Annotation).optional(),
  annotation: z.array(Annotation).optional(),
  verified: z.boolean().catch(false),
});
type Annotation = z.infer<typeof Annotation>;

const NAME_FIELDS = ['image', 'imagefilename', 'imageFilename', 'imageURL', 'filename', 'path'];

/** A file that only lists classes for each image is read as a table. */
export function readCreateMl(file: ParsedDocument): Answers | undefined {
  const json = file.json?.[0];
  const namesIn = (entry: Record<string, unknown>): string[] =>
    textsAmong(...NAME_FIELDS.map((field) => entry[field])).slice(0, 1);
  const { data: first } = Entry.safeParse(Array.isArray(json) && json[0]);
  if (!first || !(first.annotations ?? first.annotation) || namesIn(first).length === 0) return undefined;
  const entries = (z.array(Entry).safeParse(json).data ?? []).map((entry) => ({
    names: namesIn(entry),
    own: entry.annotations ?? entry.annotation,
    isFinished: entry.verified,
  }));
  const all = entries.flatMap(({ own = [] }) => own);
  const isTag = (annotation: Annotation): boolean => Object.keys(annotation).length === 1;
  const areTags = all.every(isTag);
  if (entries.length === 0 || entries.some(({ names }) => names.length === 0)) return undefined;
  if (!areTags && !all.some(({ coordinates }) => coordinates)) return undefined;

  const boxes = all.flatMap(({ coordinates }) => Box.safeParse(coordinates).data ?? []);
  const areShares = boxes.length > 0 && boxes.every((box) => Object.values(box).every((side) => side <= 1));
  const images = entries.map(({ names, own, isFinished }): MarkedImage => {
    const canvas: Canvas = { unit: areShares ? 'shares' : 'pixels', seenAs: 'unsaid', isFinished };
    const [tags, marks] = areTags ? [own?.map(({ label }) => label), []] : [[], own?.map(markOf) ?? []];
    return { names, tags: textsAmong(...(tags ?? [])), marks, canvas: own && canvas };
  });
  return answersOfMarks('Create ML', images);
}

function markOf({ label, coordinates, type, ...rest }: Annotation): Mark {
  const { data: box } = Box.safeParse(coordinates);
  if (!box || (type !== undefined && type !== 'rectangle'))
    return unknownShape(textsAmong(type, ...Object.keys(rest)).at(0) ?? 'coordinates');
  // Its x and y are the middle.
  return boxAt(label, [box.x - box.width / 2, box.y - box.height / 2, box.width, box.height]);
}
