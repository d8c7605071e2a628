import { posix } from 'node:path';
import { rollups } from 'd3-array';
import { SaxesParser } from 'saxes';
import { firstLine, messageOf, UserError } from '../../common/errors';
import type { Answer, Answers } from '../answers';
import type { Bundle } from '../bundle';
import { markup } from '../markup';
import { asJson, isPackagedExample, type Vendor } from './vendor';

export const cvat: Vendor = {
  title: 'CVAT',
  limits: { classLength: 64 },
  documents: ({ classes }) => ({
    'labels.json': asJson(classes.map((name) => ({ name, type: 'tag', attributes: [] }))),
  }),
  steps: () => [
    markup`Create a task. Under Labels, choose Raw and paste <code>labels.json</code>.`,
    markup`Add the files of <code>images</code>, with the sorting left at lexicographical.`,
    markup`In Tag annotation mode, give each image one tag. Give none if you cannot tell.`,
    markup`Export the task's dataset as "CVAT for images 1.1", without images, and send that zip back.`,
  ],
};

/** "CVAT for images 1.1". */
export function readCvatXml(text: string, file: string): Answers {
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

/** CVAT's exports that are not folders of images: its own XML, and ImageNet's lists. */
export async function readCvatBundle(bundle: Bundle): Promise<Answers | undefined> {
  const { paths } = bundle;
  const documents = paths.filter((path) => posix.extname(path) === '.xml');
  if (documents.length > 0) {
    const parts = await Promise.all(
      documents.map(async (path) => readCvatXml(await bundle.textOf(path), path)),
    );
    return { ...parts[0], answers: parts.flatMap(({ answers }) => answers) };
  }
  const synsets = paths.find((path) => posix.basename(path) === 'synsets.txt');
  if (!synsets) return undefined;
  const classes = (await bundle.textOf(synsets)).split('\n');
  const lists = await Promise.all(
    paths.filter((path) => path.endsWith('.txt') && path !== synsets).map((path) => bundle.textOf(path)),
  );
  const lines = lists.flatMap((list) => list.split('\n')).filter((line) => line.trim());
  return { format: 'ImageNet lists', answers: lines.map((line) => listedAnswer(line.trim(), classes)) };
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

/** ImageNet with images, or a package whose images were sorted into class folders by hand. */
export function readSortedImages(paths: string[]): Answers {
  const unsorted = ['.', 'no_label', 'images'];
  const images = paths.filter((path) => /\.(jpe?g|png)$/i.test(path) && !isPackagedExample(path));
  // An image with several tags is copied into each folder.
  const byName = rollups(
    images,
    (copies) => copies.map((path) => posix.basename(posix.dirname(path))),
    (path) => posix.basename(path),
  );
  const answers = byName.map(([name, folders]) => ({
    names: [name],
    classes: folders.filter((folder) => !unsorted.includes(folder)),
  }));
  return { format: 'class folders', answers };
}
