// Pascal VOC. Its own files count pixels from 1, but the tools that write it today count from 0, and so does this.
import { posix } from 'node:path';
import { difference } from 'd3-array';
import { withoutExtension } from '../../common/files/paths';
import type { Answer, Answers } from '../answers/answers';
import type { Bundle } from '../answers/bundle';
import { decodeText } from '../text/text';
import { elementsAt, parseXml, textAt, type XmlElement } from '../text/xml';
import { boxBetween, coordinateIn, rotated, sizeOf } from './shapes';

export const VOC = 'Pascal VOC';

/** `own` is the file's path, whose stem is the image's. */
export function vocAnswer(root: XmlElement, own: string): Answer {
  const objects = elementsAt(root, 'object').map((object) => {
    const edges = ['xmin', 'ymin', 'xmax', 'ymax'].map((edge) =>
      coordinateIn(textAt(object, 'bndbox', edge)),
    );
    const rotation = elementsAt(object, 'attributes', 'attribute').find(
      (attribute) => textAt(attribute, 'name') === 'rotation',
    );
    return rotated(
      boxBetween(textAt(object, 'name') || 'object', edges),
      rotation ? coordinateIn(textAt(rotation, 'value')) : 0,
    );
  });
  const [width, height] = ['width', 'height'].map((side) => coordinateIn(textAt(root, 'size', side)));
  // People rename images and their files together, and leave what is inside as it was.
  const [stem, stated] = [posix.parse(own.replaceAll('\\', '/')).name, textAt(root, 'filename') ?? ''];
  const names =
    posix.parse(stated).name === stem
      ? { names: [stated], fallback: stem }
      : { names: [stem], fallback: stated || undefined };
  return {
    ...names,
    classes: [],
    drawing: { objects, unit: 'pixels', size: sizeOf(width, height), frame: 'unsaid' },
  };
}

/** A file for each image. */
export async function readVocBundle({ paths, read }: Bundle, images: string[]): Promise<Answers | undefined> {
  const beside = new Map(images.map((path) => [withoutExtension(path), path]));
  const answers: Answer[] = [];
  for (const path of paths.filter((name) => /\.xml$/i.test(name))) {
    const document = await read(path);
    const { text } = await decodeText(document);
    if (!/<annotation[\s>]/.test(text.slice(0, 1000))) continue;
    const [answer, image] = [
      vocAnswer(parseXml(text.trimStart(), document.name), path),
      beside.get(withoutExtension(path)),
    ];
    answers.push(image ? { ...answer, names: [image], fallback: posix.basename(image) } : answer);
  }
  return answers.length > 0
    ? { format: VOC, answers: answers.concat(await listedWithoutFile({ paths, read })) }
    : undefined;
}

/** Datumaro writes no file for an image with no objects, but lists it in its split. A split with no files at all is not labeled. */
async function listedWithoutFile({ paths, read }: Bundle): Promise<Answer[]> {
  const described = new Set(
    paths.flatMap((path) => /(?:^|\/)Annotations\/(.+)\.xml$/i.exec(path)?.[1] ?? []),
  );
  const empty = new Set<string>();
  for (const path of paths.filter((name) => /(^|\/)ImageSets\/Main\/[^_/]+\.txt$/i.test(name))) {
    const names = (await decodeText(await read(path))).text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    if (names.some((name) => described.has(name)))
      for (const name of difference(names, described)) empty.add(name);
  }
  return [...empty].map((name) => ({
    names: [name],
    classes: [],
    drawing: { objects: [], unit: 'shares', frame: 'upright' },
  }));
}
