// COCO's instances, keypoints and panoptic segments, and COCO Camera Traps, which also labels whole images.
import { posix } from 'node:path';
import { group } from 'd3-array';
import { z } from 'zod';
import { countBy } from '../../common/collections/count-by';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import type { LabeledObject } from '../../domain/labels/box';
import { NOTHING_HERE } from '../../domain/labels/task';
import { drawn, NOTHING, tagged, type Answer, type Answers, type Hints } from '../answers/answers';
import type { ParsedDocument } from '../files/document';
import { CocoAnnotation, CocoId, markedBy, SPARE_PARTS } from './coco-annotations';
import type { Canvas } from './place';
import { sizeOf } from './shapes';

const Side = z.coerce.number().nullish().catch(null);

/** What the ids of annotations stand for. */
export const CocoLists = z.object({
  images: z.array(z.object({ id: CocoId, file_name: z.string(), width: Side, height: Side })),
  categories: z.array(z.object({ id: CocoId, name: z.string(), isthing: z.unknown().optional() })),
});
export type CocoLists = z.infer<typeof CocoLists>;

const Annotated = z.object({ image_id: CocoId, segments_info: z.array(CocoAnnotation).optional() });

/** The class that COCO Camera Traps gives an image with no animal. */
const EMPTY = 'empty';

const UNUSED = {
  ...SPARE_PARTS,
  'panoptic mask': 'Masks in PNG files are not read. The box of each thing is kept.',
  stuff: 'It is a region such as the sky, and no object.',
};

/** What the annotations of one image come to. */
interface Marks {
  objects: LabeledObject[];
  tags: string[];
  unread?: string;
}

export function readCoco(
  { name: file, json: [json] = [] }: ParsedDocument,
  hints: Hints,
): Answers | undefined {
  const isList = z.custom<unknown[]>(Array.isArray);
  const annotations = z.object({ images: isList, annotations: isList }).safeParse(json).data?.annotations;
  if (!annotations) return undefined;
  const { images, categories } = checked(CocoLists, json, file);
  const { marksOf, unused, warnings } = marksIn(annotations, { images, categories }, file);

  const all = [...marksOf.values()];
  const hasBoxes = all.some(({ objects }) => objects.length > 0);
  const saysEmpty = hasBoxes && all.some(({ tags }) => tags.includes(EMPTY));
  const hasSpecies = all.some(({ tags }) => tags.some((tag) => tag !== EMPTY));
  const takesTags = hints.task ? hints.task.narrow({ ...NOTHING, tags: [EMPTY] }).length > 0 : !hasBoxes;
  const namesakes = group(images, ({ id }) => id);

  const answers = images.map(({ id, file_name: name, width, height }): Answer => {
    const about = { names: [name], fallback: posix.basename(name.replaceAll('\\', '/')) };
    const canvas: Canvas = { unit: 'pixels', size: sizeOf(width, height), seenAs: 'unsaid' };
    const { objects = [], tags = [], unread } = marksOf.get(id) ?? {};
    const refused = (reason: string): Answer => ({ ...about, canvas, unread: reason });
    if (unread) return refused(unread);
    if (marksOf.has(id) && namesakes.get(id)?.some((other) => other.file_name !== name))
      return refused(`Another image has its id, ${id}, so the annotations may be of either.`);
    if (saysEmpty && !marksOf.has(id)) return refused(`It has no annotation, not even "${EMPTY}".`);
    if (takesTags && (tags.length > 0 || (hasSpecies && objects.length > 0)))
      return { ...about, label: tagged([...tags, ...new Set(objects.map((object) => object.class))]) };
    const boxless = tags.find((tag) => tag !== EMPTY && tag !== NOTHING_HERE);
    if (boxless !== undefined && hasBoxes) return refused(`It has the class "${boxless}" with no box.`);
    if (boxless !== undefined) return { ...about, label: tagged(tags) };
    return tags.length > 0 && objects.length === 0
      ? { ...about, label: tagged(tags), ...(hasBoxes && { canvas: { ...canvas, isFinished: true } }) }
      : { ...about, ...drawn(objects, canvas) };
  });
  // Where the annotator had a class for saying "nothing here", as in our CVAT packages, a bare image does not say it.
  const hasMarks = categories.some(({ name }) => name === NOTHING_HERE);
  return { format: 'COCO JSON', answers, unused, warnings, listsAll: hasMarks ? 'marks' : undefined };
}

/** By the id of each image that has annotations. Each is looked at by itself, so that the file is not copied. */
function marksIn(annotations: unknown[], { images, categories }: CocoLists, file: string) {
  const sizes = new Map(images.map(({ id, width, height }) => [id, sizeOf(width, height)]));
  const categoryOf = new Map(categories.map((category) => [category.id, category]));
  const [marksOf, strays, spare] = [new Map<string, Marks>(), [] as string[], [] as (keyof typeof UNUSED)[]];
  let ofSequences = 0;

  annotations.forEach((entry, place) => {
    const { image_id: id, segments_info: segments } = checked(Annotated, entry, file, ['annotations', place]);
    const parts = segments ?? [checked(CocoAnnotation, entry, file, ['annotations', place])];
    if (!sizes.has(id)) return void strays.push(id);
    const marks = marksOf.get(id) ?? { objects: [], tags: [] };
    marksOf.set(id, marks);
    if (segments) spare.push('panoptic mask');
    for (const annotation of parts) {
      const category = categoryOf.get(annotation.category_id);
      if (!category)
        throw new UserError(
          `${file} uses the category ${annotation.category_id}, which its list of categories lacks. Export it again.`,
        );
      if (segments && Number(category.isthing) === 0) {
        spare.push('stuff');
        continue;
      }
      const marked = markedBy(annotation, category.name, sizes.get(id));
      spare.push(...marked.spare);
      marks.unread ??= marked.unread;
      if (marked.object) marks.objects.push(marked.object);
      else if (!marked.unread) marks.tags.push(category.name);
      if (annotation.sequence_level_annotation === true) ofSequences++;
    }
  });

  const unlisted = `No image of the file has the id ${someOf([...new Set(strays)])}.`;
  // Its images would all be taken for empty ones.
  if (strays.length > 0 && marksOf.size === 0)
    throw new UserError(
      `No annotation of ${file} is of an image that it lists. ${unlisted} Export it again.`,
    );
  return {
    marksOf,
    unused: [
      ...(strays.length > 0 ? [{ what: count(strays.length, 'annotation'), reason: unlisted }] : []),
      ...[...countBy(spare, (part) => part)].map(([part, times]) => ({
        what: `the ${part} of ${count(times, 'annotation')}`,
        reason: UNUSED[part],
      })),
    ],
    warnings:
      ofSequences > 0
        ? [`It gives ${count(ofSequences, 'label')} to whole sequences, so an image may not show its class.`]
        : [],
  };
}

function checked<Value>(
  schema: z.ZodType<Value>,
  json: unknown,
  file: string,
  within: PropertyKey[] = [],
): Value {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(
    `${file} is COCO JSON with a fault at ${[...within, ...path].join('.')} (${message}). Mend it, or export it again.`,
  );
}
