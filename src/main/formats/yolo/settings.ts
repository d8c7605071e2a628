// What describes a dataset: Ultralytics' YAML, Darknet's `obj.data`, or a plain list of names.
import { existsSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { z } from 'zod';
import { foldersAbove, isWithin } from '../../common/files/folders';
import { withoutExtension } from '../../common/files/paths';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { filledLines, readDocument, type Document } from '../files/document';

export interface YoloNames {
  /** By number. */
  names: Partial<Record<number, string>>;
  /** They are from a YAML, which would say if there were key points. */
  isOfSettings?: boolean;
  /** How many numbers for key points follow a row's box. */
  keyValues?: number;
}

/** A disk or a bundle. Its paths have forward slashes. */
export interface Files {
  /** Of a file or a folder. */
  has(path: string): boolean;
  read(path: string): Promise<Document>;
}

export interface YoloSettings {
  file: string;
  names?: YoloNames;
  /** The folder that it says its splits are in, as it is written. */
  path?: string;
  /** None if it names no split that can be found. */
  splits?: Splits;
}

export interface Splits {
  /** The folder that holds all their images and labels. */
  root: string;
  /** Whether they have this image, or the image of this text file. */
  has(path: string): boolean;
}

export const DISK: Files = { has: existsSync, read: readDocument };

const Paths = z.union([z.string().transform((path) => [path]), z.array(z.string())]).catch([]);
const Fields = z.looseObject({
  path: z.string().optional().catch(undefined),
  names: z.union([z.array(z.string()), z.record(z.string(), z.string()), z.string()]).nullish(),
  kpt_shape: z.tuple([z.coerce.number(), z.coerce.number()]).optional().catch(undefined),
});
const SPLITS = ['train', 'val', 'valid', 'validation', 'minival', 'test'];

export function isSettingsName(path: string): boolean {
  return /\.(ya?ml|data)$/i.test(path);
}

/** The last `images` of a path stands for `labels`. Darknet also knows Pascal VOC's `JPEGImages`. */
export function labelsFolderFor(path: string): string {
  return path.replace(/^(.*\/|)(?:images|JPEGImages)(?=\/|$)/, '$1labels');
}

export function onDisk(location: string): string {
  return resolve(location).replaceAll(sep, '/');
}

/** A file that is about something else has no names and no splits. */
export async function readSettings(file: string, files: Files): Promise<YoloSettings> {
  const document = await files.read(file);
  if (!isSettingsName(file)) return { file, names: namesListedIn(document) };
  if (!/(^|[{,])\s*"?(names|nc)"?\s*[:=]/m.test(document.text)) return { file };
  const fields = fieldsIn(document, file);
  const { path, names, kpt_shape: shape } = fields;
  const entries = SPLITS.flatMap((split) => Paths.parse(fields[split])).filter(Boolean);
  const home = posix.dirname(file);
  // Ultralytics looks for `path` in the folder that it is run in, and in its folder of datasets.
  const starts = foldersAbove(file)
    .slice(0, 3)
    .flatMap((folder) => [folder, posix.join(folder, 'datasets')]);
  const bases = path
    ? [
        ...starts.map((start) => pathFrom(start, path)),
        ...endingsOf(path).map((ending) => posix.join(home, ending)),
      ]
    : [];
  let splits: Splits | undefined;
  for (const base of new Set([...bases, home])) splits ??= await splitsFrom(base, entries, files);

  if (typeof names !== 'string') {
    const own = names ? { names, isOfSettings: true, keyValues: shape && shape[0] * shape[1] } : undefined;
    return { file, path, splits, names: own };
  }
  const list = names && placesFor(names, home).find((place) => files.has(place));
  return { file, path, splits, names: list ? namesListedIn(await files.read(list)) : undefined };
}

function fieldsIn({ name, text }: Document, file: string): z.infer<typeof Fields> {
  try {
    return Fields.parse(
      /\.data$/i.test(file)
        ? Object.fromEntries(
            [...text.matchAll(/^\s*(\w+)\s*=(.*)/gm)].map(([, key, value]) => [key, value.trim()]),
          )
        : // As text, or the class "no" would be false, and "007" a number.
          load(text, { schema: FAILSAFE_SCHEMA, json: true }),
    );
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'its names are no list' : firstLine(messageOf(error));
    throw new UserError(`${name} cannot be read (${cause}). Mend it.`);
  }
}

/** Some lists give each name its number. */
function namesListedIn({ text }: Document): YoloNames {
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => line.trim());
  const numbered = lines.map((line, number) => new RegExp(`^${number}[\\s:,]+(.+)`).exec(line)?.[1]);
  return { names: numbered.every(Boolean) ? numbered : lines };
}

/** Each entry is a folder of images, or a text file that lists some. An export may have only their labels. */
async function splitsFrom(base: string, entries: string[], files: Files): Promise<Splits | undefined> {
  const isThere = (path: string): boolean => files.has(path) || files.has(labelsFolderFor(path));
  const isImageThere = (path: string): boolean => files.has(path) || isThere(`${withoutExtension(path)}.txt`);
  const [folders, images] = [new Set<string>(), new Set<string>()];
  for (const entry of entries) {
    const place = placesFor(entry, base).find(isThere);
    if (place === undefined) continue;
    if (!/\.(txt|list)$/i.test(place)) folders.add(place);
    else if (files.has(place))
      for (const line of filledLines(await files.read(place))) {
        const image = [posix.dirname(place), base]
          .flatMap((start) => placesFor(line, start))
          .find(isImageThere);
        if (image !== undefined) images.add(withoutExtension(image));
      }
  }
  const homes = [...new Set([...folders, ...[...images].map((image) => posix.dirname(image))])].map(
    (folder) => posix.normalize(folder.replace(/^(.*\/|)(images|JPEGImages)(\/.*)?$/, '$1.')),
  );
  if (homes.length === 0) return undefined;
  const holdsAll = (folder: string): boolean => homes.every((home) => isWithin(folder, home));
  const [ownFolders, ownImages] = [folders, images].map(
    (some) => new Set([...some, ...[...some].map(labelsFolderFor)]),
  );
  return {
    root: [base, homes[0], ...foldersAbove(homes[0])].find(holdsAll) ?? base,
    has: (path) =>
      ownImages.has(withoutExtension(path)) || foldersAbove(path).some((folder) => ownFolders.has(folder)),
  };
}

/**
 * Where a path may lead, the likeliest first. Roboflow writes `../train/images` for the folder beside its YAML, and
 * CVAT puts `data/` before every path. Any path may be of another machine.
 */
function placesFor(written: string, base: string): string[] {
  const nearby = written.startsWith('../') ? [pathFrom(base, written.slice(3))] : [];
  return [
    ...nearby,
    pathFrom(base, written),
    ...endingsOf(written).map((ending) => posix.join(base, ending)),
  ];
}

function pathFrom(base: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  return posix.join(/^(\/|\w:\/)/.test(path) ? '' : base, path, '.');
}

function endingsOf(written: string): string[] {
  const parts = written.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part));
  return parts.map((_, cut) => parts.slice(cut).join('/'));
}
