// YOLO's text files number their classes. The names are in another file, and a tree may have several.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { greatest, sort } from 'd3-array';
import { foldersAbove, foldersAround, isWithin } from '../../common/files/folders';
import { UserError } from '../../common/messages/errors';
import type { Bundle } from '../files/bundle';
import {
  DISK,
  isSettingsName,
  onDisk,
  readSettings,
  type Files,
  type YoloNames,
  type YoloSettings,
} from './settings';

const PLAIN_LIST =
  /(\.names|(^|\/)((predefined_|_)?classes|class[-_]?(list|names)|names|labels|_darknet)\.(txt|labels))$/i;
const USUAL_FILES = ['data.yaml', 'data.yml', 'dataset.yaml', 'classes.txt', 'obj.names'];

/** The list that counts for some text files, with a `warning` if another might have. */
export interface ChosenList {
  list?: YoloSettings;
  warning?: string;
}

export function isListOfNames(path: string): boolean {
  return isSettingsName(path) || PLAIN_LIST.test(path);
}

/** Of the first of these folders that has a file of a usual name. */
export async function yoloNamesIn(folders: string[]): Promise<YoloNames | undefined> {
  const file = folders.flatMap((folder) => USUAL_FILES.map((name) => join(folder, name))).find(existsSync);
  return file === undefined ? undefined : (await readSettings(onDisk(file), DISK)).names;
}

/** Gives the list for one of the bundle's text files, of which `samples` has one for each folder. */
export async function listChooser(bundle: Bundle, samples: string[]) {
  const known = new Set([...bundle.paths, ...foldersAround(bundle.paths)]);
  const files: Files = { has: (path) => known.has(path), read: bundle.read };
  const all: YoloSettings[] = [];
  for (const path of bundle.paths.filter(isListOfNames)) all.push(await readSettings(path, files));
  const lists = all.filter(({ names }) => names);
  const loose = lists.filter((list) => samples.every((path) => nearnessOf(list, path) < 0));
  const isLacking =
    loose.length === 0 && samples.some((path) => lists.every((list) => nearnessOf(list, path) < 0));
  const above = isLacking && bundle.folder !== undefined ? await listAbove(onDisk(bundle.folder)) : undefined;

  function choose(path: string): ChosenList {
    const near = sort(
      lists.filter((list) => nearnessOf(list, path) >= 0),
      (list) => -nearnessOf(list, path),
    );
    const folder = posix.dirname(path);
    if (near.length > 0) return nearestOf(near, path);
    if (loose.length > 0) return { list: theOnly(loose, folder) };
    if (above || lists.length === 0) return { list: above };
    const list = theOnly(lists, folder);
    return {
      list,
      warning: `${folder} has no list of names, so that of ${list.file} was taken. Check its classes.`,
    };
  }
  return { choose, settings: all };
}

/**
 * Negative if the list is not for this file. Otherwise the deeper its folder the more, and within a folder settings
 * that name the file's split come before other settings, and those before a plain list.
 */
function nearnessOf({ file, splits }: YoloSettings, path: string): number {
  const isNamed = splits?.has(path) ?? false;
  const home = splits && (isNamed || !isWithin(splits.root, file)) ? splits.root : posix.dirname(file);
  if (!isWithin(home, path)) return -1;
  return 3 * foldersAbove(home).length + Number(isNamed) + Number(/\.ya?ml$/i.test(file));
}

function nearestOf(near: YoloSettings[], path: string): ChosenList {
  const folder = posix.dirname(path);
  const list = theOnly(
    near.filter((one) => nearnessOf(one, path) === nearnessOf(near[0], path)),
    folder,
  );
  const isRival = ({ file, splits }: YoloSettings): boolean =>
    splits ? splits.has(path) : posix.dirname(file) === posix.dirname(list.file);
  const rival = near.find((other) => isRival(other) && differ(list, other));
  return {
    list,
    warning:
      rival &&
      `${list.file} and ${rival.file} name the classes differently, and the first was taken. If the other is right, remove the first.`,
  };
}

/** A list that has grown still agrees with its shorter self. */
function theOnly(lists: YoloSettings[], folder: string): YoloSettings {
  const longest = greatest(lists, ({ names }) => Object.keys(names?.names ?? {}).length) ?? lists[0];
  const other = lists.find((list) => differ(longest, list));
  if (other)
    throw new UserError(
      `${longest.file} and ${other.file} name the classes differently, and it is not clear which is for ${folder === '.' ? 'the text files' : folder}. Give the right YAML itself, or put the right list in that folder.`,
    );
  return longest;
}

function differ(one: YoloSettings, other: YoloSettings): boolean {
  return Object.entries(one.names?.names ?? {}).some(
    ([number, name]) => name !== (other.names?.names[Number(number)] ?? name),
  );
}

/** In the two folders above, since people also give just `labels`. Settings there may be those of another dataset. */
async function listAbove(folder: string): Promise<YoloSettings | undefined> {
  for (const above of foldersAbove(folder).slice(0, 2)) {
    // A folder may let us through, and not show what it has.
    const others = (await readdir(above).catch(() => [])).filter(
      (name) => isSettingsName(name) && !USUAL_FILES.includes(name),
    );
    for (const name of [...USUAL_FILES.filter((usual) => existsSync(posix.join(above, usual))), ...others]) {
      const isUsual = USUAL_FILES.includes(name);
      const list = await readSettings(posix.join(above, name), DISK).catch((error: unknown) => {
        if (isUsual) throw error;
      });
      if (list?.names && (list.splits ? isWithin(list.splits.root, folder) : isUsual)) return list;
    }
  }
  return undefined;
}
