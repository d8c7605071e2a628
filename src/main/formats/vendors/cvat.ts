import { posix } from 'node:path';
import { UserError } from '../../common/messages/errors';
import type { LabeledObject } from '../../domain/labels/box';
import { edgesOn } from '../../domain/labels/coverings';
import type { MaskSize } from '../../domain/labels/mask';
import { maskOf } from '../../domain/labels/run-lengths';
import { CANNOT_TELL, NOTHING_HERE } from '../../domain/labels/task';
import { NOTHING, tagged, textsAmong, type Answers, type Hints } from '../answers/answers';
import { answersOfMarks, isObject, type MarkedImage } from '../boxes/marks';
import { IN_PIXELS } from '../boxes/place';
import { inPixels, tidy, sizeOf } from '../boxes/shapes';
import { cvatMarks } from '../drawing-tools/cvat-shapes';
import { filledLines, type Document, type ParsedDocument } from '../files/document';
import { elementsAt } from '../files/xml';
import { cropOf } from '../masks/cropped-runs';
import { markup, type Markup } from '../reports/markup';
import { asJson, hasPrelabels, type Package, type TaskSetUps, type Vendor } from './vendor';

export const cvat: Vendor = {
  title: 'CVAT',
  limits: { classLength: 64 },
  takesPrelabels: () => true,
  documents: (order) => ({
    'labels.json': asJson(labelsOf(order)),
    ...(hasPrelabels(order) && { 'prelabels.xml': prelabelsXml(order) }),
  }),
  steps: (order) => [
    markup`Create a task. Under Labels, choose Raw and paste <code>labels.json</code>.`,
    markup`Add the files of <code>images</code>, with the sorting left at lexicographical.`,
    hasPrelabels(order) &&
      markup`Under Actions, choose Upload annotations, and give <code>prelabels.xml</code> as "CVAT 1.1".`,
    order.task.cvat.howToLabel,
    markup`Export the task's dataset as "CVAT for images 1.1", without images, and send that zip back.`,
  ],
};

/** CVAT cannot tell an image with nothing in it, or a skip, from one that nobody has opened, so those get tags. */
export function cvatWithStatements(
  shape: TaskSetUps['cvat']['shape'],
  howToMark: string,
): TaskSetUps['cvat'] {
  const howToLabel = markup`${howToMark} Give an image that has none the tag "${NOTHING_HERE}", and one that you skip the tag "${CANNOT_TELL}". An image with no mark counts as not done.`;
  return { shape, howToLabel, statements: [NOTHING_HERE, CANNOT_TELL] };
}

function labelsOf({ classes, task }: Package): object[] {
  return [...new Set([...classes, ...task.cvat.statements])].map((name, place) => ({
    name,
    type: place < classes.length ? task.cvat.shape : 'tag',
    attributes: [],
  }));
}

/** Marks our own file, which CVAT does not copy into what it exports. */
const PRELABELS = 'labelpick pre-labels';

/** CVAT passes over `meta`, and Datumaro needs it. */
function prelabelsXml({ images, classes, task }: Package): string {
  const entries = images.map(({ file, width, height, prelabel: { tags, objects } = NOTHING }, frame) => {
    const marks = [
      tags.map((name) => markup`<tag label="${name}" source="auto"></tag>`),
      objects.map((object) =>
        task.drawsMasks ? maskXml(object, [height, width]) : boxXml(inPixels(object, { width, height })),
      ),
    ];
    return markup`  <image id="${frame}" name="${posix.basename(file)}" width="${width}" height="${height}">${marks}</image>\n`;
  });
  const labels = classes.map((name) => markup`<label><name>${name}</name></label>`);
  return markup`<?xml version="1.0" encoding="utf-8"?>
<annotations made-as="${PRELABELS}">
  <version>1.1</version>
  <meta><task><subset>default</subset><labels>${labels}</labels></task></meta>
${entries}</annotations>
`.text;
}

function boxXml({ class: name, box: { x, y, width, height } }: LabeledObject): Markup {
  return markup`<box label="${name}" source="auto" occluded="0" xtl="${tidy(x)}" ytl="${tidy(y)}" xbr="${tidy(x + width)}" ybr="${tidy(y + height)}" z_order="0"></box>`;
}

function maskXml(object: LabeledObject, size: MaskSize): Markup | false {
  const { runs, box } = cropOf(maskOf(edgesOn(size, object), size));
  return (
    box.width > 0 &&
    markup`<mask label="${object.class}" source="auto" occluded="0" rle="${runs.join(', ')}" left="${box.x}" top="${box.y}" width="${box.width}" height="${box.height}" z_order="0"></mask>`
  );
}

/** CVAT calls a mark "manual" or "semi-auto" once a person has made or changed it. */
const UPLOADED = ['auto', 'file'];

/** "CVAT for images 1.1". */
export function readCvat(
  { name: file, xml }: ParsedDocument,
  { task, classes = [] }: Hints,
): Answers | undefined {
  if (!xml) return undefined;
  if (xml.attributes['made-as'] === PRELABELS)
    throw new UserError(
      `${file} has the model's guesses, not people's answers. Ask for the task's export from CVAT.`,
    );

  const images = elementsAt(xml, 'image').flatMap(({ attributes, children }): MarkedImage | [] => {
    if (!attributes.name) return [];
    const names = [attributes.name];
    const tags = textsAmong(...children.map((child) => child.name === 'tag' && child.attributes.label));
    if (tags.includes(CANNOT_TELL) && !classes.includes(CANNOT_TELL))
      return { names, marks: [], isSkip: true };
    const isUntouched =
      children.length > 0 && children.every((child) => UPLOADED.includes(child.attributes.source ?? ''));
    const canvas = { ...IN_PIXELS, size: sizeOf(attributes.width, attributes.height) };
    const marks = cvatMarks(
      children.filter((child) => child.name !== 'tag'),
      canvas.size,
    );
    return { names, marks, tags, isUntouched, ...(marks.some(isObject) && { canvas }) };
  });
  if (images.length === 0 && xml.name !== 'annotations') return undefined;
  const hasMarks = task ? task.formats.cvat.statements.length > 0 : images.some(({ canvas }) => canvas);
  return { ...answersOfMarks('CVAT for images', images), listsAll: hasMarks ? 'marks' : 'tool' };
}

/** ImageNet's list, whose numbers count the lines of `synsets.txt`. */
export function readImageNetList(list: Document, synsets: Document): Answers {
  const classes = synsets.text.split('\n');
  const answers = filledLines(list).map((line) => {
    // A name with spaces is quoted without its extension: `"my pic".jpg 0`.
    const [, stem = '', rest = '', indices = ''] = /^(?:"(.*)")?(\S*)(.*)$/.exec(line) ?? [];
    const tags = (indices.match(/\S+/g) ?? []).map((index) => classes[Number(index)]);
    if (!tags.every(Boolean))
      throw new UserError(`The line "${line}" names a class that synsets.txt lacks. Export again.`);
    return { names: [stem + rest], label: tagged(tags) };
  });
  return { format: 'ImageNet lists', listsAll: 'tool', answers };
}
