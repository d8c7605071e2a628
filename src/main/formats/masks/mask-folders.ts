// A picture of classes for each image, as in `images/a.jpg` and `masks/a.png`.
import { posix } from 'node:path';
import { greatest, group, median, sum } from 'd3-array';
import pMap from 'p-map';
import { firstLine, messageOf } from '../../common/messages/errors';
import type { LabeledObject } from '../../domain/labels/box';
import { BACKGROUND } from '../../domain/labels/mask';
import { areaOf, edgesOf } from '../../domain/labels/run-lengths';
import type { Answer, BundleAnswers, Hints } from '../answers/answers';
import { LOSSLESS, subjectOfMask } from '../answers/masks';
import { stemOf } from '../answers/sidecars';
import { boxAroundMask } from '../boxes/shapes';
import type { Bundle } from '../files/bundle';
import { classNamer, findLegend } from './legend';
import { readMaskFile } from './mask-file';
import type { MaskFile } from './mask-values';

const AT_ONCE = 4;
const GLANCED_AT = 8;
/** Where a set has several kinds of mask for an image, this is the one of classes. */
const OF_CLASSES = /segmentationclass\/|label_?ids\./i;
/** A background with less of the usual image is one class of a scene, and not what is left between objects. */
const WIDE_BACKGROUND = 0.4;

type Namer = ReturnType<typeof classNamer>;

export async function readMaskFolders(
  bundle: Bundle,
  masks: string[],
  images: string[],
  hints: Hints,
): Promise<BundleAnswers> {
  const ofClasses = masks.filter((path) => OF_CLASSES.test(path));
  const paths = ofClasses.length > 0 ? ofClasses : masks;
  const wanted = hints.isGlance ? paths.slice(0, GLANCED_AT) : paths;
  const [files, failures] = [new Map<string, MaskFile>(), new Map<string, string>()];
  const advance = hints.stage?.('Reading the masks', wanted.length);
  const outcomes = await pMap(wanted, (path) => open(bundle, path).finally(advance), {
    concurrency: AT_ONCE,
  });
  outcomes.forEach((outcome, place) =>
    typeof outcome === 'string' ? failures.set(wanted[place], outcome) : files.set(wanted[place], outcome),
  );

  const legend = await findLegend(bundle);
  const namer = classNamer(files, legend);
  const imageOf = imageFinder(images);
  const byImage = group(wanted, (path) => imageOf(path) ?? subjectOfMask(path));
  const keepsBackground =
    (median(files.values(), (file) => backgroundShare(file, namer)) ?? 0) < WIDE_BACKGROUND;
  // Masks of 0 and 255 in a folder for each class.
  const isByFolder =
    namer.isBinary &&
    [...byImage.values()].some((own) => new Set(own.map((path) => posix.dirname(path))).size > 1);

  function answerFor(image: string, own: string[]): Answer {
    const names = { names: [image], fallback: posix.basename(image) };
    const read = own.flatMap((path) => files.get(path) ?? []);
    const [height, width] = read.at(0)?.size ?? [];
    const canvas = {
      unit: 'pixels',
      size: height && width ? { width, height } : undefined,
      seenAs: 'unsaid',
      isFinished: true,
    } as const;
    const unread =
      own.map((path) => failures.get(path)).find(Boolean) ??
      (own.length > 1 && (!namer.isBinary || read.some(({ size }) => size.join() !== read[0].size.join()))
        ? `It has several masks, such as ${own[0]} and ${own[1]}. Leave one.`
        : undefined);
    if (unread) return { ...names, canvas, unread };
    const objects = read.flatMap((file, place) =>
      objectsIn(file, namer, keepsBackground && own.length === 1).map((object) =>
        isByFolder && object.class !== BACKGROUND
          ? { ...object, class: posix.basename(posix.dirname(own[place])) }
          : object,
      ),
    );
    if (read.every((file) => [...file.masks.keys()].every((value) => namer.classOf(file, value) === null)))
      return { ...names, canvas, unread: 'No pixel of its mask is labeled.' };
    const isEmpty = objects.every((object) => object.class === BACKGROUND);
    return { ...names, canvas, label: { tags: [], objects: isEmpty ? [] : objects } };
  }

  return {
    format: 'mask images',
    answers: [...byImage].map(([image, own]) => answerFor(image, own)),
    files: [...paths, ...(legend?.path ? [legend.path] : [])],
    details: legend ? [`with the classes of ${posix.basename(legend.file)}`] : [],
    warnings:
      legend || namer.isBinary
        ? []
        : [
            'No classes.txt names the values of its masks, so 0 was taken for the background, and the others are their own names.',
          ],
  };
}

/** Or why it cannot be read. */
async function open({ sourceOf }: Bundle, path: string): Promise<MaskFile | string> {
  if (!LOSSLESS.test(path)) return `Its mask ${path} is in a format that blurs values. Save it as PNG.`;
  const bytes = await (await sourceOf(path)).read();
  return readMaskFile(bytes).then(
    (file) => file ?? `${path} has too many values to be a mask.`,
    (error: unknown) => `Its mask ${path} cannot be opened (${firstLine(messageOf(error))}).`,
  );
}

/** What is left bare is background, unless some of it is unlabeled. So only then, or if asked, is the background an object. */
function objectsIn(file: MaskFile, { classOf }: Namer, keepsBackground: boolean): LabeledObject[] {
  const parts = [...file.masks].map(([value, mask]) => ({ name: classOf(file, value), mask }));
  const isKept = keepsBackground || parts.some(({ name }) => name === null);
  return parts.flatMap(({ name, mask }) =>
    name === null || (name === BACKGROUND && !isKept) ? [] : boxAroundMask(name, mask),
  );
}

function backgroundShare(file: MaskFile, { classOf }: Namer): number {
  const pixels = sum(file.masks, ([value, mask]) =>
    classOf(file, value) === BACKGROUND ? areaOf(edgesOf(mask)) : 0,
  );
  return pixels / (file.size[0] * file.size[1]);
}

/** Of those with its name, the one that has the most of its folders, as in `images/val` and `masks/val`. */
function imageFinder(images: string[]): (mask: string) => string | undefined {
  const namesakes = group(images, (path) => stemOf(path).replace(/_leftImg8bit$/, ''));
  return (mask) => {
    const folders = mask.split('/');
    const candidates = namesakes.get(stemOf(mask)) ?? namesakes.get(subjectOfMask(mask)) ?? [];
    return greatest(candidates, (image) => image.split('/').filter((name) => folders.includes(name)).length);
  };
}
