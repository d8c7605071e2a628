// Pascal VOC. Its own files count pixels from 1, but the tools that write it today count from 0, and so does this.
import { posix } from 'node:path';
import { difference } from 'd3-array';
import { withoutExtension } from '../../common/files/paths';
import { numberIn } from '../../domain/values/numbers';
import { drawn, type Answer, type Answers } from '../answers/answers';
import { withOwnImages } from '../answers/own-images';
import type { Bundle } from '../files/bundle';
import { filledLines, type ParsedDocument } from '../files/document';
import { elementsAt, parseXml, textAt, type XmlElement } from '../files/xml';
import { IN_SHARES } from './place';
import { boxBetween, rotated, sizeOf } from './shapes';

const FORMAT = 'Pascal VOC';

export function readVoc({ name, xml }: ParsedDocument): Answers | undefined {
  return xml?.name === 'annotation' ? { format: FORMAT, answers: [answerOf(xml, name)] } : undefined;
}

/** `own` is the file's path, whose stem is the image's. */
function answerOf(root: XmlElement, own: string): Answer {
  const objects = elementsAt(root, 'object').map((object) => {
    const edges = ['xmin', 'ymin', 'xmax', 'ymax'].map((edge) => numberIn(textAt(object, 'bndbox', edge)));
    const rotation = elementsAt(object, 'attributes', 'attribute').find(
      (attribute) => textAt(attribute, 'name') === 'rotation',
    );
    const degrees = rotation ? numberIn(textAt(rotation, 'value')) : 0;
    return rotated(boxBetween(textAt(object, 'name') || 'object', edges), degrees);
  });
  const size = sizeOf(textAt(root, 'size', 'width'), textAt(root, 'size', 'height'));
  // People rename images and their files together, and leave what is inside as it was.
  const [stem, stated] = [posix.parse(own.replaceAll('\\', '/')).name, textAt(root, 'filename') ?? ''];
  const names =
    posix.parse(stated).name === stem
      ? { names: [stated], fallback: stem }
      : { names: [stem], fallback: stated || undefined };
  // As labelImg marks an image that a person has checked.
  const isFinished = root.attributes.verified === 'yes';
  return { ...names, ...drawn(objects, { unit: 'pixels', size, seenAs: 'unsaid', isFinished }) };
}

/** A file for each image. */
export async function readVocBundle(bundle: Bundle, images: string[]): Promise<Answers | undefined> {
  const byStem = new Map(images.map((path) => [withoutExtension(path), path]));
  const [beside, apart]: Answer[][] = [[], []];
  for (const path of bundle.paths.filter((name) => /\.xml$/i.test(name))) {
    const { name, text } = await bundle.read(path);
    if (!/<annotation[\s>]/.test(text.slice(0, 1000))) continue;
    const [answer, image] = [
      answerOf(parseXml(text.trimStart(), name), path),
      byStem.get(withoutExtension(path)),
    ];
    if (image) beside.push({ ...answer, names: [image], fallback: posix.basename(image) });
    else apart.push(answer);
  }
  if (beside.length + apart.length === 0) return undefined;
  const others = apart.concat(await listedWithoutFile(bundle));
  return { format: FORMAT, answers: beside.concat(withOwnImages(others, 'Annotations/voc', images)) };
}

/** Datumaro writes no file for an image with no objects, but lists it in its split. A split with no files at all is not labeled. */
async function listedWithoutFile({ paths, read }: Bundle): Promise<Answer[]> {
  const described = new Set(
    paths.flatMap((path) => /(?:^|\/)Annotations\/(.+)\.xml$/i.exec(path)?.[1] ?? []),
  );
  const unmarked = new Set<string>();
  for (const path of paths.filter((name) => /(^|\/)ImageSets\/Main\/[^_/]+\.txt$/i.test(name))) {
    const names = filledLines(await read(path));
    if (names.some((name) => described.has(name)))
      for (const name of difference(names, described)) unmarked.add(name);
  }
  return [...unmarked].map((name) => ({ names: [name], canvas: IN_SHARES }));
}
