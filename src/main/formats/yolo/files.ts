// A text file for each image, and a row for each object, in shares of the upright image.
import { posix } from 'node:path';
import { group, groups, sort } from 'd3-array';
import { once } from '../../common/control/once';
import { withoutExtension } from '../../common/files/paths';
import { count, someOf } from '../../common/messages/words';
import { numberedFrameName } from '../../domain/items/frame';
import type { LabeledObject } from '../../domain/labels/box';
import { textsAmong, type Answer, type Answers } from '../answers/answers';
import { imageFinder, stemOf } from '../answers/sidecars';
import type { Bundle } from '../files/bundle';
import { isListOfNames, listChooser } from './names';
import { layoutOf, objectsOf, rowIn, type Row } from './rows';
import { labelsFolderFor, type YoloNames, type YoloSettings } from './settings';

export interface YoloFile extends Pick<Answer, 'names' | 'fallback' | 'frame' | 'unread'> {
  objects: LabeledObject[];
}

export interface YoloFiles extends Required<Pick<Answers, 'details' | 'warnings' | 'unused'>> {
  entries: YoloFile[];
  /** The paths of all that was taken. */
  files: string[];
  settings: YoloSettings[];
  hasTracks: boolean;
}

interface TextFile {
  path: string;
  rows: Row[];
  repeats: number;
  /** The first line that is no row. */
  brokenLine?: number;
}

const NO_LABELS =
  /^(train(val)?|val(id)?|test|default|synsets|labelmap|readme.*|licen[cs]e.*|requirements)\.txt$/i;
const IN_LABELS = /^(.*\/)?labels\//i;
const UNNAMED = 'Nothing names its classes, so they are numbers. Put data.yaml or classes.txt beside them.';

/**
 * Undefined if the bundle is no such thing. The settings that the user has `named` count for all of it, and the names
 * that are `known` only where it has no list.
 */
export async function readYoloFiles(
  bundle: Bundle,
  images: string[],
  { named, known, arePredicted = false }: { named?: YoloSettings; known?: YoloNames; arePredicted?: boolean },
): Promise<YoloFiles | undefined> {
  const texts = bundle.paths.filter((path) => /\.txt$/i.test(path));
  if (texts.length === 0) return undefined;
  const imagesOf = imagesByTextFile(texts, images);
  const paths = texts.filter(
    (path) =>
      imagesOf.has(path) ||
      (!NO_LABELS.test(posix.basename(path)) &&
        !isListOfNames(path) &&
        (images.length === 0 || IN_LABELS.test(path))),
  );
  const read: TextFile[] = [];
  for (const path of paths) read.push(textFileOf(path, (await bundle.read(path)).text));
  const hasRows = read.some(({ rows }) => rows.length > 0);
  // A folder with only other text, such as captions, is none of YOLO's.
  const folders = groups(read, ({ path }) => posix.dirname(path)).filter(
    ([, own]) => own.some(({ rows }) => rows.length > 0) || !own.some(({ brokenLine }) => brokenLine),
  );
  if (folders.length === 0 || (!hasRows && read.some(({ brokenLine }) => brokenLine))) return undefined;
  const { choose, settings } = named?.names
    ? { choose: () => ({ list: named, warning: undefined }), settings: [] }
    : await listChooser(
        bundle,
        folders.map(([, own]) => own[0].path),
      );

  const result: YoloFiles = {
    entries: [],
    files: [],
    unused: [],
    details: [],
    warnings: [],
    hasTracks: false,
    settings: named ? [named] : settings,
  };
  const [namesOf, warnings] = [namer(paths), new Set<string>()];
  const stems = new Set(images.map(stemOf));
  const bySureness = sort(
    folders.flatMap(([, own]) => own),
    ({ path }) => imagesOf.get(path)?.sure ?? 0,
  );
  const surest = new Map(bySureness.map(({ path }) => [imagesOf.get(path)?.images[0], path]));
  const spare: string[] = [];
  for (const [folder, own] of folders) {
    const { list, warning } = choose(own[0].path);
    const names = list?.names ?? known;
    if (!hasRows && !names) return undefined;
    const layout = layoutOf(
      own.map(({ rows }) => rows),
      folder === '.' ? (bundle.folder ?? 'the archive') : folder,
      names,
      arePredicted,
    );
    result.hasTracks ||= layout.hasTracks;
    if (warning ?? !names) warnings.add(warning ?? UNNAMED);
    if (layout.keyValues > 0) result.details = ['with boxes but no key points'];
    for (const { path, rows, brokenLine } of own) {
      const about = imagesOf
        .get(path)
        ?.images.map((image) => ({ names: [image], fallback: posix.basename(image) }));
      if (!about && brokenLine && rows.length === 0) continue;
      result.files.push(path);
      if (!about && stems.has(stemOf(path))) {
        result.unused.push({
          what: path,
          reason: 'Its own image is not here. One of that name is in another folder.',
        });
        continue;
      }
      if (about && surest.get(about[0].names[0]) !== path) {
        spare.push(path);
        continue;
      }
      const content = brokenLine
        ? { objects: [], unread: `Line ${brokenLine} of ${path} is not a class's number and a box. Mend it.` }
        : objectsOf(rows, path, layout, names);
      for (const one of about ?? [namesOf(path)]) result.entries.push({ ...one, ...content });
    }
  }
  if (spare.length > 0)
    result.unused.push({
      what: someOf(spare),
      reason: 'Another text file of the same image is read in its place.',
    });
  const repeats = read.reduce((all, file) => all + file.repeats, 0);
  if (repeats > 0) result.details.push(`without ${count(repeats, 'repeated row')}`);
  return { ...result, warnings: [...warnings] };
}

/** Ultralytics drops a row that is repeated, as a second run into the same folder leaves them. */
function textFileOf(path: string, text: string): TextFile {
  const file: TextFile = { path, rows: [], repeats: 0 };
  const seen = new Set<string>();
  for (const [place, line] of text
    .split('\n')
    .map((one) => one.trim())
    .entries()) {
    if (!line) continue;
    const row = rowIn(line, place + 1);
    if (!row) file.brokenLine ??= place + 1;
    else if (seen.has(line)) file.repeats++;
    else file.rows.push(row);
    seen.add(line);
  }
  return file;
}

/**
 * The images of a text file, with how `sure` that is: it mirrors them as Ultralytics has it, or lies beside them as
 * Darknet has it. A folder that does neither goes by the names alone.
 */
function imagesByTextFile(
  texts: string[],
  images: string[],
): Map<string, { images: string[]; sure: number }> {
  const [beside, mirrored] = [(path: string) => path, labelsFolderFor].map((placeOf) =>
    group(images, (image) => withoutExtension(placeOf(image))),
  );
  const find = once(() => imageFinder(images));
  const found = new Map<string, { images: string[]; sure: number }>();
  for (const paths of group(texts, (path) => posix.dirname(path)).values()) {
    for (const path of paths) {
      const [near, far] = [beside, mirrored].map((places) => places.get(withoutExtension(path)));
      const own = near ?? far;
      if (own) found.set(path, { images: own, sure: near ? 1 : 2 });
    }
    if (paths.some((path) => found.has(path))) continue;
    for (const path of paths)
      for (const image of textsAmong(find()(path))) found.set(path, { images: [image], sure: 0 });
  }
  return found;
}

/** Names the image of a text file that has none beside it. Ultralytics calls a clip's first frame `clip_1`. */
export function namer(paths: string[]): (path: string) => Omit<YoloFile, 'objects'> {
  const shortNameOf = (path: string): string => withoutExtension(path).replace(IN_LABELS, '');
  const uses = group(paths, shortNameOf);
  return (path) => {
    const name = shortNameOf(path);
    if (uses.get(name)?.length !== 1) {
      const [mirror, fallback] = ['$1images/', '$1'].map((folder) =>
        withoutExtension(path).replace(IN_LABELS, folder),
      );
      return { names: [mirror], fallback };
    }
    const [, clip, number] = /^(.+)_([1-9]\d*)$/.exec(posix.basename(name)) ?? [];
    return {
      names: [name],
      fallback: posix.basename(name),
      frame: clip && numberedFrameName(clip, Number(number) - 1),
    };
  };
}
