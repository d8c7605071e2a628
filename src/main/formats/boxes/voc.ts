// Pascal VOC. Its own files count pixels from 1, but the tools that write it today count from 0, and so does this.
import { posix } from 'node:path';
import { difference } from 'd3-array';
import { withoutExtension } from '../../common/files/paths';
import { numberIn } from '../../domain/values/numbers';
import type { Answer, Answers } from '../answers/answers';
import { withOwnImages } from '../answers/own-images';
import type { Bundle } from '../files/bundle';
import { filledLines, type ParsedDocument } from '../files/document';
import { elementsAt, parseXml, textAt, type XmlElement } from '../files/xml';
import { answersOfMarks, namesOfSidecar, unknownShape, type Mark, type MarkedImage } from './marks';
import { IN_SHARES } from './place';
import { boxAround, boxAt, boxBetween, rotated, sizeOf } from './shapes';

const FORMAT = 'Pascal VOC';

const EDGES = ['xmin', 'ymin', 'xmax', 'ymax'];
/** What an object may have that is not its shape. */
const ABOUT =
  /^(name|pose|truncated|difficult|occluded|type|attributes|actions|part|parts|deleted|verified|date|id)$/;

export function readVoc({ name, xml }: ParsedDocument): Answers | undefined {
  return xml?.name === 'annotation' ? answersOfMarks(FORMAT, [imageOf(xml, name)]) : undefined;
}

function imageOf(root: XmlElement, file: string): MarkedImage {
  // Some datasets keep their objects in a list.
  const objects = [...elementsAt(root, 'object'), ...elementsAt(root, 'objects', 'object')];
  // A set with one class may not name it.
  const unnamed = objects.some((object) => elementsAt(object, 'name').length > 0) ? '' : 'object';
  const marks = objects
    .filter((object) => textAt(object, 'deleted') !== '1')
    .flatMap((object): Mark[] => [
      textAt(object, 'difficult') === '1'
        ? { omitted: 'difficult' }
        : markOf(object, textAt(object, 'name') || unnamed),
      ...elementsAt(object, 'part').map((): Mark => ({ omitted: 'part' })),
    ]);
  const size =
    sizeOf(textAt(root, 'size', 'width'), textAt(root, 'size', 'height')) ??
    sizeOf(textAt(root, 'imagesize', 'ncols'), textAt(root, 'imagesize', 'nrows'));
  // As labelImg marks an image that a person has checked.
  const isFinished = root.attributes.verified === 'yes';
  const names = namesOfSidecar(file, textAt(root, 'filename') ?? '');
  return { ...names, marks, canvas: { unit: 'pixels', size, seenAs: 'unsaid', isFinished } };
}

function markOf(object: XmlElement, name: string): Mark {
  const valuesOf = (shape: XmlElement, names: string[]): number[] =>
    names.map((one) => numberIn(textAt(shape, one)));
  const [level, turned, polygon, mask] = [['bndbox'], ['robndbox'], ['polygon'], ['segm', 'box']].map(
    (path) => elementsAt(object, ...path).at(0),
  );
  if (turned) {
    // roLabelImg's, which is turned clockwise by radians.
    const [x, y, width, height, angle] = valuesOf(turned, ['cx', 'cy', 'w', 'h', 'angle']);
    return rotated(boxAt(name, [x - width / 2, y - height / 2, width, height]), (angle * 180) / Math.PI);
  }
  const upright = level && textAt(level, 'xmin') !== undefined ? level : mask;
  if (upright) {
    const rotation = elementsAt(object, 'attributes', 'attribute').find(
      (attribute) => textAt(attribute, 'name') === 'rotation',
    );
    return rotated(
      boxBetween(name, valuesOf(upright, EDGES)),
      rotation ? numberIn(textAt(rotation, 'value')) : 0,
    );
  }
  // The web's LabelMe has a `pt` for each corner, and others have `x1`, `y1` and so on.
  const numbers = (polygon ?? level)?.children.flatMap((child) =>
    child.name === 'pt' ? child.children : child,
  );
  const outline = outlineOf(numbers ?? []);
  if (outline.length >= 6) return boxAround(name, [outline]);
  return unknownShape(object.children.find((child) => !ABOUT.test(child.name))?.name ?? 'object');
}

function outlineOf(elements: XmlElement[]): number[] {
  const [xs, ys] = [/^x\d*$/, /^y\d*$/].map((axis) =>
    elements.flatMap(({ name, text }) => (axis.test(name) ? numberIn(text) : [])),
  );
  return xs.flatMap((x, place) => [x, ys[place]]);
}

/** A file for each image. `files` are the paths that were read. */
export async function readVocBundle(
  bundle: Bundle,
  images: string[],
): Promise<(Answers & { files: string[] }) | undefined> {
  const byStem = new Map(images.map((path) => [withoutExtension(path), path]));
  const [beside, apart]: MarkedImage[][] = [[], []];
  const files: string[] = [];
  for (const path of bundle.paths.filter((name) => /\.xml$/i.test(name))) {
    const { name, text } = await bundle.read(path);
    if (!/<annotation[\s>]/.test(text.slice(0, 1000))) continue;
    const [marked, image] = [
      imageOf(parseXml(text.trimStart(), name), path),
      byStem.get(withoutExtension(path)),
    ];
    if (image) beside.push({ ...marked, names: [image], fallback: posix.basename(image) });
    else apart.push(marked);
    files.push(path);
  }
  if (files.length === 0) return undefined;
  const lists = bundle.paths.filter((name) => /(^|\/)ImageSets\/Main\/[^_/]+\.txt$/i.test(name));
  const { answers, ...read } = answersOfMarks(FORMAT, beside.concat(apart));
  const others = answers.splice(beside.length).concat(await listedWithoutFile(bundle, lists));
  return {
    ...read,
    answers: answers.concat(withOwnImages(others, 'Annotations/voc', images)),
    files: files.concat(lists),
  };
}

/** Datumaro writes no file for an image with no objects, but lists it in its split. A split with no files at all is not labeled. */
async function listedWithoutFile({ paths, read }: Bundle, lists: string[]): Promise<Answer[]> {
  const described = new Set(
    paths.flatMap((path) => /(?:^|\/)Annotations\/(.+)\.xml$/i.exec(path)?.[1] ?? []),
  );
  const unmarked = new Set<string>();
  for (const path of lists) {
    const names = filledLines(await read(path));
    if (names.some((name) => described.has(name)))
      for (const name of difference(names, described)) unmarked.add(name);
  }
  return [...unmarked].map((name) => ({ names: [name], canvas: IN_SHARES }));
}
