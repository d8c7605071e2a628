import { posix } from 'node:path';
import { UserError } from '../../common/messages/errors';
import type { LabeledObject } from '../../domain/labels/box';
import { CANNOT_TELL, NOTHING_HERE, type TaskTraits } from '../../domain/labels/task';
import { textsAmong, type Answer, type Answers, type Drawing, type Hints } from '../answers/answers';
import { inPixels, tidy, sizeOf, coordinateIn, rotated, boxBetween, boxAround } from '../boxes/shapes';
import { Markup, markup } from '../reports/markup';
import { decodeText, type Document } from '../text/text';
import { type XmlElement, elementsAt } from '../text/xml';
import { asJson, hasGuesses, type Package, type Vendor } from './vendor';

export const cvat: Vendor = {
  title: 'CVAT',
  limits: { classLength: 64 },
  takesGuesses: () => true,
  documents: (order) => ({
    'labels.json': asJson(labelsOf(order)),
    ...(hasGuesses(order) && { 'prelabels.xml': prelabelsXml(order) }),
  }),
  steps: (order) => [
    markup`Create a task. Under Labels, choose Raw and paste <code>labels.json</code>.`,
    markup`Add the files of <code>images</code>, with the sorting left at lexicographical.`,
    ...(hasGuesses(order)
      ? [markup`Under Actions, choose Upload annotations, and give <code>prelabels.xml</code> as "CVAT 1.1".`]
      : []),
    howToLabel(order.task),
    markup`Export the task's dataset as "CVAT for images 1.1", without images, and send that zip back.`,
  ],
};

/** CVAT cannot tell an image with nothing in it, or a skip, from one that nobody has opened, so those have tags. */
function labelsOf({ classes, task }: Package): object[] {
  const own = classes.map((name) => ({ name, type: task.hasBoxes ? 'rectangle' : 'tag', attributes: [] }));
  const statements = task.isSingle
    ? []
    : [NOTHING_HERE, CANNOT_TELL].filter((name) => !classes.includes(name));
  return [...own, ...statements.map((name) => ({ name, type: 'tag', attributes: [] }))];
}

function howToLabel({ isSingle, hasBoxes }: TaskTraits): Markup {
  if (isSingle) return markup`In Tag annotation mode, give each image one tag. Give none if you cannot tell.`;
  return markup`${hasBoxes ? 'Draw a rectangle around each object.' : 'In Tag annotation mode, give each image its tags.'} Give an image that has none the tag "${NOTHING_HERE}", and one that you skip the tag "${CANNOT_TELL}". An image with no mark counts as not done.`;
}

/** Marks our own file, which CVAT does not copy into what it exports. */
const PRELABELS = 'labelpick pre-labels';

function prelabelsXml({ images, task }: Package): string {
  const entries = images.map((image, frame) => {
    const { file, width, height, guess: { tags, objects } = { tags: [], objects: [] } } = image;
    const marks = task.hasBoxes
      ? objects.map((object) => boxXml(inPixels(object, image)))
      : tags.map((name) => markup`<tag label="${name}" source="auto"></tag>`);
    return markup`  <image id="${frame}" name="${posix.basename(file)}" width="${width}" height="${height}">${marks}</image>\n`;
  });
  return markup`<?xml version="1.0" encoding="utf-8"?>
<annotations made-as="${PRELABELS}">
  <version>1.1</version>
${entries}</annotations>
`.text;
}

function boxXml({ class: name, box: { x, y, width, height } }: LabeledObject): Markup {
  return markup`<box label="${name}" source="auto" occluded="0" xtl="${tidy(x)}" ytl="${tidy(y)}" xbr="${tidy(x + width)}" ybr="${tidy(y + height)}" z_order="0"></box>`;
}

/** CVAT calls a mark "manual" or "semi-auto" once a person has made or changed it. */
const UPLOADED = ['auto', 'file'];

/** "CVAT for images 1.1". */
export function readCvat(root: XmlElement, file: string, { task, classes: known = [] }: Hints): Answers {
  if (root.attributes['made-as'] === PRELABELS)
    throw new UserError(
      `${file} has the model's guesses, not people's answers. Ask for the task's export from CVAT.`,
    );

  const answers = elementsAt(root, 'image').flatMap(({ attributes, children }): Answer[] => {
    const classes = textsAmong(...children.map((child) => child.name === 'tag' && child.attributes.label));
    const objects = children.flatMap((child) => boxIn(child) ?? []);
    const size = sizeOf(coordinateIn(attributes.width), coordinateIn(attributes.height));
    const drawing: Drawing = { objects, unit: 'pixels', size, frame: 'upright' };
    if (!attributes.name) return [];
    const names = [attributes.name];
    if (classes.includes(CANNOT_TELL) && !known.includes(CANNOT_TELL))
      return [{ names, classes: [], isSkip: true }];
    const isUntouched =
      children.length > 0 && children.every((child) => UPLOADED.includes(child.attributes.source ?? ''));
    return [{ names, classes, ...(objects.length > 0 && { drawing }), ...(isUntouched && { isUntouched }) }];
  });
  const isOneClass = task?.isSingle ?? !answers.some(({ drawing }) => drawing);
  return { format: 'CVAT for images', answers, listsAll: isOneClass ? 'tool' : 'marks' };
}

function boxIn({ name, attributes }: XmlElement): LabeledObject | undefined {
  const { label, points = '', rotation = '0' } = attributes;
  const values = (...names: string[]): number[] => names.map((one) => coordinateIn(attributes[one]));
  if (!label) return undefined;
  switch (name) {
    case 'box':
      return rotated(boxBetween(label, values('xtl', 'ytl', 'xbr', 'ybr')), coordinateIn(rotation));
    case 'polygon':
      return boxAround(label, [points.split(/[;,]/).map(Number)]);
    case 'ellipse': {
      const [x, y, across, down] = values('cx', 'cy', 'rx', 'ry');
      return rotated(boxBetween(label, [x - across, y - down, x + across, y + down]), coordinateIn(rotation));
    }
    case 'mask': {
      const [x, y, width, height] = values('left', 'top', 'width', 'height');
      return { class: label, box: { x, y, width, height } };
    }
    default:
      return undefined;
  }
}

/** ImageNet's list, whose numbers count the lines of `synsets.txt`. */
export async function readImageNetList(list: Document, synsets: Document): Promise<Answers> {
  const linesOf = async (document: Document): Promise<string[]> =>
    (await decodeText(document)).text.split('\n');
  const [lines, classes] = await Promise.all([list, synsets].map(linesOf));
  return {
    format: 'ImageNet lists',
    listsAll: 'tool',
    answers: lines.filter((line) => line.trim()).map((line) => listedAnswer(line.trim(), classes)),
  };
}

/** A name with spaces is quoted without its extension: `"my pic".jpg 0`. */
function listedAnswer(line: string, classes: string[]): Answer {
  const [, stem = '', rest = '', indices = ''] = /^(?:"(.*)")?(\S*)(.*)$/.exec(line) ?? [];
  const chosen = indices
    .split(/\s+/)
    .filter(Boolean)
    .map((index) => classes[Number(index)]);
  if (!chosen.every(Boolean))
    throw new UserError(`The line "${line}" names a class that synsets.txt lacks. Export again.`);
  return { names: [stem + rest], classes: chosen };
}
