import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { firstLine, messageOf, UserError } from '../../common/errors';
import type { Answer, Answers } from '../answers';
import { markup } from '../markup';
import { decodeText, type Document } from '../text';
import { asJson, hasGuesses, type Order, type Vendor } from './vendor';

export const cvat: Vendor = {
  title: 'CVAT',
  limits: { classLength: 64 },
  takesGuesses: true,
  documents: (order) => ({
    'labels.json': asJson(order.classes.map((name) => ({ name, type: 'tag', attributes: [] }))),
    ...(hasGuesses(order) && { 'prelabels.xml': prelabelsXml(order) }),
  }),
  steps: (order) => [
    markup`Create a task. Under Labels, choose Raw and paste <code>labels.json</code>.`,
    markup`Add the files of <code>images</code>, with the sorting left at lexicographical.`,
    ...(hasGuesses(order)
      ? [markup`Under Actions, choose Upload annotations, and give <code>prelabels.xml</code> as "CVAT 1.1".`]
      : []),
    markup`In Tag annotation mode, give each image one tag. Give none if you cannot tell.`,
    markup`Export the task's dataset as "CVAT for images 1.1", without images, and send that zip back.`,
  ],
};

/** Marks our own file, which CVAT does not copy into what it exports. */
const PRELABELS = 'labelpick pre-labels';

function prelabelsXml({ images }: Order): string {
  const entries = images.map(
    ({ file, width, height, guess }, frame) =>
      markup`  <image id="${frame}" name="${posix.basename(file)}" width="${width}" height="${height}">${guess !== undefined && markup`<tag label="${guess}" source="auto"></tag>`}</image>\n`,
  );
  return markup`<?xml version="1.0" encoding="utf-8"?>
<!--${PRELABELS}-->
<annotations>
  <version>1.1</version>
${entries}</annotations>
`.text;
}

/** "CVAT for images 1.1". */
export function readCvatXml(text: string, file: string): Answers {
  if (text.includes(`<!--${PRELABELS}-->`))
    throw new UserError(
      `${file} has the model's guesses, not people's answers. Ask for the task's export from CVAT.`,
    );
  const answers: Answer[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'image' && attributes.name) answers.push({ names: [attributes.name], classes: [] });
    if (name === 'tag' && attributes.label) answers.at(-1)?.classes.push(attributes.label);
  });
  try {
    parser.write(text).close();
  } catch (error) {
    throw new UserError(`${file} is not whole XML (${firstLine(messageOf(error))}). Export it again.`);
  }
  return { format: 'CVAT for images', answers };
}

/** ImageNet's list, whose numbers count the lines of `synsets.txt`. */
export async function readImageNetList(list: Document, synsets: Document): Promise<Answers> {
  const linesOf = async (document: Document): Promise<string[]> =>
    (await decodeText(document)).text.split('\n');
  const [lines, classes] = await Promise.all([list, synsets].map(linesOf));
  return {
    format: 'ImageNet lists',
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
