// Reads each file of a bundle that is no image. It gives labels, or is an ordinary file, or is left over.
import { posix } from 'node:path';
import { groups } from 'd3-array';
import { once } from '../../common/control/once';
import { isImageName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { withClasses } from '../../domain/labels/label';
import type { Bundle } from '../files/bundle';
import { filledLines, type Document } from '../files/document';
import { readImageNetList } from '../vendors/cvat';
import { isListOfNames } from '../yolo/names';
import { isListed, tagsOf, type Answer, type Answers, type BundleAnswers, type Hints } from './answers';
import {
  claimsLabels,
  hasOrdinaryContent,
  hasOrdinaryName,
  hasRowOfNumbers,
  isBareList,
  isCaption,
  isMetadata,
  isNamedAsLabels,
  isOfOtherTask,
  mentionCounter,
} from './other-files';
import { ownImageNamer } from './own-images';
import { answersOfDocument, answersOfKnownFormat, BUNDLE_READERS } from './readers';
import { imageFinder, stemOf } from './sidecars';

export interface Reading extends BundleAnswers {
  /** Its format has a file for each image. */
  isByImage?: boolean;
  /** It is a table that nothing but its shape makes labels. */
  isGuess?: boolean;
}

export interface Leftover {
  path: string;
  reason: string;
  /** It looks like labels, so nothing poorer may be taken in its place. */
  isLabels: boolean;
  /** If it is a sidecar. */
  image?: string;
  /** What its reader has said, which may have a remedy. */
  error?: UserError;
}

export interface BundleFiles {
  /** A reading for each format that has a file for each image. */
  byImage: Reading[];
  /** A reading for each other file of labels. */
  whole: Reading[];
  leftovers: Leftover[];
  /** Of the files that were read one by one. */
  unusedParts: NonNullable<Answers['unused']>;
}

const DOCUMENT = /\.(csv|tsv|txt|xlsx|jsonl?|ndjson|manifest|xml)$/i;
const OTHER_TEXT = /\.(ya?ml|geojson|lst|list|dat|idl|odgt|ann|gt|cls|caption|labels?)$/i;
const OTHER_TABLE = /\.(xls|ods|mat|rds|rdata)$/i;
/** Ultralytics and others cache a decoded image beside it. */
const CACHE = /\.np[yz]$/i;
const UNKNOWN = 'It is in no format of labels that can be read.';
const METADATA = 'It has metadata, and no labels.';
/** A sidecar has fields of its own that no list can know. */
const MOSTLY = 0.6;

type Outcome = { sidecar: Reading } | { whole: Reading } | Leftover | undefined;

/** `paths` are those of the files to account for, and `images` those of the bundle's own. */
export async function readBundleFiles(
  bundle: Bundle,
  paths: string[],
  images: string[],
  hints: Hints,
): Promise<BundleFiles> {
  const found: Omit<BundleFiles, 'unusedParts'> = { byImage: [], whole: [], leftovers: [] };
  for (const read of BUNDLE_READERS) {
    // If an earlier format has the labels, a later one's files are left over, and are listed as such.
    const reading = await read(bundle, images, hints).catch((error: unknown) => {
      if (!(error instanceof UserError) || found.byImage.length === 0) throw error;
    });
    if (reading?.answers.length) found.byImage.push({ ...reading, isByImage: true });
  }
  const taken = new Set(found.byImage.flatMap(({ files }) => files));
  const [readFile, sidecars] = [fileReader(bundle, images, hints), [] as Reading[]];
  for (const path of paths) {
    const outcome = taken.has(path) || hasOrdinaryName(path) ? undefined : await readFile(path);
    if (!outcome) continue;
    if ('sidecar' in outcome) sidecars.push(outcome.sidecar);
    else if ('whole' in outcome) found.whole.push(outcome.whole);
    else found.leftovers.push(outcome);
  }
  for (const [, own] of groups(sidecars, ({ format }) => format)) found.byImage.push(asOne(own));
  const unusedParts = partsUnusedIn([...sidecars, ...found.whole]);
  return { ...found, whole: found.whole.map((reading) => ({ ...reading, unused: [] })), unusedParts };
}

function asOne(sidecars: Reading[]): Reading {
  const all = <Part>(partsOf: (sidecar: Reading) => Part[] | undefined): Part[] =>
    sidecars.flatMap((one) => partsOf(one) ?? []);
  return {
    ...sidecars[0],
    isByImage: true,
    answers: all(({ answers }) => answers),
    files: all(({ files }) => files),
    unused: [],
    warnings: all(({ warnings }) => warnings),
    details: all(({ details }) => details),
  };
}

/** What many files leave out alike is one entry. */
function partsUnusedIn(readings: Reading[]): BundleFiles['unusedParts'] {
  const parts = readings.flatMap(({ files: [path], unused = [] }) =>
    unused.map((part) => ({ ...part, path })),
  );
  return groups(parts, ({ what }) => what).map(([what, [{ path, reason }, ...others]]) => ({
    what: `${path}, ${what}`,
    reason: others.length > 0 ? `${reason} So it is in ${count(others.length, 'more file')}.` : reason,
  }));
}

/** Roboflow's export for Keras numbers its classes by the lines of a `list`. */
function withNames(answers: Answer[], list: Document): Answer[] {
  const names = filledLines(list);
  const nameOf = (number: string): string => names[Number(number)] ?? number;
  return answers.map((answer) => ({ ...answer, label: answer.label && withClasses(answer.label, nameOf) }));
}

function fileReader(
  { paths, read }: Bundle,
  images: string[],
  hints: Hints,
): (path: string) => Promise<Outcome> {
  const imageOf = once(() => imageFinder(images));
  const withOwnImages = once(() => ownImageNamer(images));
  const imagesIn = once(() => mentionCounter(images.map((path) => posix.basename(path))));
  const foldersIn = once(() =>
    mentionCounter([...new Set(images.map((path) => posix.basename(posix.dirname(path))))]),
  );
  const places = once(
    () => new Set(images.flatMap((path) => [stemOf(path), posix.basename(posix.dirname(path))])),
  );
  const isPlace = (name: string): boolean => isImageName(name) || places().has(posix.basename(name));
  const synsets = paths.find((path) => posix.basename(path) === 'synsets.txt');
  const packages = new Set(
    paths.flatMap((path) => (path.endsWith('instructions.html') ? posix.dirname(path) : [])),
  );

  function ofSidecar(path: string, document: Document, image: string): Outcome {
    const known = answersOfKnownFormat(document, hints);
    if (known && new Set(known.answers.map(({ names }) => names[0])).size <= 1) {
      const answers = known.answers.map((answer) => ({
        ...answer,
        names: [image],
        fallback: posix.basename(image),
      }));
      return { sidecar: { ...known, answers, files: [path] } };
    }
    if (isMetadata(document, MOSTLY)) return { path, reason: METADATA, isLabels: false };
    if (isCaption(document, image))
      return { path, reason: 'It is a caption, and no label.', isLabels: false };
    return { path, image, reason: UNKNOWN, isLabels: true };
  }

  async function ofWhole(path: string, document: Document): Promise<Outcome> {
    const isChosen = hints.labelColumn !== undefined;
    if (!isChosen && images.length > 0 && isMetadata(document))
      return { path, reason: METADATA, isLabels: false };
    if (!DOCUMENT.test(path))
      throw new UserError(`${document.name} is in no format of labels that can be read.`);
    const file =
      synsets && path.endsWith('.txt')
        ? readImageNetList(document, await read(synsets))
        : answersOfDocument(document, hints);
    const list = posix.join(posix.dirname(path), '_classes.txt');
    const isNumbered = posix.basename(path) === '_annotations.txt' && paths.includes(list);
    const answers = withOwnImages()(
      isNumbered ? withNames(file.answers, await read(list)) : file.answers,
      path,
    );
    if (!file.answers.some(isListed)) {
      // JSON whose values no column can hold, or one row of numbers, reads like a sheet that nobody has filled in.
      const isOpaque =
        /^\s*[[{]/.test(document.text) || (file.answers.length === 0 && hasRowOfNumbers(document));
      if (isOpaque && !answersOfKnownFormat(document, hints))
        throw new UserError(`${document.name} has no labels in a form that can be read.`);
      if (images.length > 0) return undefined;
    } else if (!answers.some(isListed)) {
      const isLabels = isNamedAsLabels(path) || file.answers.some(({ canvas }) => canvas);
      return { path, reason: 'It names none of the images here.', isLabels };
    }
    const isGuess =
      !isChosen &&
      !synsets &&
      !answers.some(({ canvas }) => canvas) &&
      !claimsLabels(path, document, answers.slice(0, 100).flatMap(tagsOf));
    return { whole: { ...file, answers, files: [path], isGuess } };
  }

  function ofFailure(path: string, error: UserError, document?: Document, image?: string): Outcome {
    const leftover = { path, image, error, reason: error.message };
    if (error.remedy === 'addPredictions') return { ...leftover, isLabels: false };
    if (image || !document)
      return {
        ...leftover,
        isLabels: Boolean(image) || isNamedAsLabels(path) || /\.(csv|tsv|xlsx)$/i.test(path),
      };
    if (isBareList(document, isPlace)) return undefined;
    if (imagesIn()(document) > 0) return { ...leftover, isLabels: true };
    // Such a file, and the `labels.json` of a package for CVAT or Ground Truth, only lists the classes.
    if (isListOfNames(path) || (path.endsWith('labels.json') && packages.has(posix.dirname(path))))
      return undefined;
    return {
      ...leftover,
      isLabels: (isNamedAsLabels(path) || /(^|\/)train\.csv$/i.test(path)) && foldersIn()(document) === 0,
    };
  }

  return async (path) => {
    if (isOfOtherTask(path))
      return { path, reason: "It is for another of COCO's tasks than boxes.", isLabels: false };
    let image = imageOf()(path);
    // ImageNet's and Stanford Dogs' VOC files have no extension.
    const isText = DOCUMENT.test(path) || OTHER_TEXT.test(path) || (image && !posix.extname(path));
    if (!isText) {
      const isSidecar =
        image !== undefined && !(CACHE.test(path) && posix.dirname(image) === posix.dirname(path));
      if ((image && !isSidecar) || isListOfNames(path)) return undefined;
      return {
        path,
        image,
        reason: UNKNOWN,
        isLabels: isSidecar || isNamedAsLabels(path) || OTHER_TABLE.test(path),
      };
    }
    let document: Document | undefined;
    try {
      document = await read(path);
      if (hasOrdinaryContent(document) || (image && !document.worksheets && !document.text.trim()))
        return undefined;
      // A table may have an image's name by chance.
      if (image && /\.(csv|tsv|xlsx|jsonl)$/i.test(path) && imagesIn()(document) > 1) image = undefined;
      return image ? ofSidecar(path, document, image) : await ofWhole(path, document);
    } catch (error) {
      if (!(error instanceof UserError) || (synsets && path.endsWith('.txt'))) throw error;
      return ofFailure(path, error, document, image);
    }
  };
}
