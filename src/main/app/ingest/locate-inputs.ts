// What a path that the user gives for a pool or for labels turns out to be.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { kindByName } from '../../common/files/file-names';
import { pathWithin } from '../../common/files/paths';
import { walkFolder } from '../../common/files/walk';
import { UserError } from '../../common/messages/errors';
import type { ReadingChoices } from '../../domain/labels/reading';
import { liesAmongMasks } from '../../formats/answers/masks';
import { PACKAGED } from '../../formats/answers/own-images';
import { yoloDatasetOf } from '../../formats/yolo/labels';
import { isSettingsName } from '../../formats/yolo/settings';
import { scanFolder } from '../../images/scan';
import { locate } from '../../sources/locate';
import type { LabelFile } from '../../store/label-sources';

export interface LabelInput {
  kind: 'folder' | 'table';
  location: string;
  /** What to read. It is `location`, but for FiftyOne's file of labels and for YOLO's settings, which lie apart from the images. */
  readFrom: string;
  choices: ReadingChoices;
}

export async function checkPool(path: string): Promise<string> {
  const { location, isFolder } = await locate(path, 'pool');
  if (!isFolder) throw new UserError(`${location} is a file. Give the folder that holds the pool's images.`);
  await requireImages(location, { orClips: true });
  return location;
}

/** A folder has the images that it labels. A table, which may be an archive or a folder of files, names those of the pool. */
export async function checkLabels(
  path: string,
  { settings, ...choices }: LabelFile['choices'],
): Promise<LabelInput> {
  const { location, isFolder } = await locate(placeToRead(path, { settings }), 'labels');
  if (isFolder || !isSettingsName(location)) return inputAt(location, isFolder, choices);
  const folder = await realpath((await yoloDatasetOf(location)).folder);
  return { ...(await inputAt(folder, true, choices)), readFrom: location };
}

/** Of labels that were saved at this `location`. */
export function placeToRead(location: string, { settings }: LabelFile['choices']): string {
  return settings ? join(location, settings) : location;
}

/** YOLO's settings may lie outside the folder that they describe, so the way to them is saved with it. */
export function settingsOf({ location, readFrom }: LabelInput): string | undefined {
  return readFrom !== location && isSettingsName(readFrom) ? relative(location, readFrom) : undefined;
}

async function inputAt(location: string, isFolder: boolean, choices: ReadingChoices): Promise<LabelInput> {
  const dataset = fiftyOneAround(location, isFolder);
  if (dataset)
    return {
      kind: 'folder',
      location: await realpath(join(dataset, 'data')),
      readFrom: join(dataset, 'labels.json'),
      choices,
    };
  const isTable = !isFolder || isCvatExport(location) || (await hasOnlyDocuments(location));
  if (!isTable) await requireImages(location);
  const kind = isTable || (await hasOnlyMasks(location)) ? 'table' : 'folder';
  return { kind, location, readFrom: location, choices };
}

function isCvatExport(folder: string): boolean {
  return ['annotations.xml', 'synsets.txt'].some((name) => existsSync(join(folder, name)));
}

/**
 * The images in CVAT's export are copies of the pool's, unless the pool has none of their names. The frames of every
 * clip have the same names, so those are always its own.
 */
export async function withOwnExportedImages(input: LabelInput, pool: string[]): Promise<LabelInput> {
  if (input.kind === 'folder' || !isCvatExport(input.location)) return input;
  const names = new Set<string>();
  for await (const { path, problem } of scanFolder(input.location)) if (!problem) names.add(basename(path));
  if (names.size === 0 || [...names].some((name) => PACKAGED.test(name))) return input;
  if (![...names].every((name) => /^frame_\d{6,}\.\w+$/.test(name)))
    for (const folder of pool)
      for await (const { path } of walkFolder(folder)) if (names.has(basename(path))) return input;
  return { ...input, kind: 'folder' };
}

/** A dataset whose images are all the pool's only names them, as a table does. Their masks may lie beside them. */
export async function besidePool(input: LabelInput, pool: string[]): Promise<LabelInput> {
  if (input.kind === 'table' || !pool.some((folder) => pathWithin(input.location, folder))) return input;
  return (await hasOnlyMasks(input.location, pool)) ? { ...input, kind: 'table' } : input;
}

/** Or no pictures at all, apart from the folders `passed` over. */
async function hasOnlyMasks(folder: string, passed?: string[]): Promise<boolean> {
  for await (const { path, problem } of scanFolder(folder, passed))
    if (!problem && !liesAmongMasks(`${basename(folder)}/${path}`)) return false;
  return true;
}

async function hasOnlyDocuments(folder: string): Promise<boolean> {
  let hasAny = false;
  for await (const { path } of walkFolder(folder)) {
    if (kindByName(basename(path)) !== 'companion') return false;
    hasAny ||= /\.(csv|tsv|xlsx|jsonl?|manifest|xml|txt)$/i.test(path);
  }
  return hasAny;
}

/** A FiftyOne dataset may be named by its folder, its `data` or its `labels.json`. */
function fiftyOneAround(location: string, isFolder: boolean): string | undefined {
  const parts = ['data', 'labels.json'];
  const folders = [
    ...(isFolder ? [location] : []),
    ...(parts.includes(basename(location)) ? [dirname(location)] : []),
  ];
  return folders.find((folder) => parts.every((part) => existsSync(join(folder, part))));
}

/** A disk that is not connected often leaves an empty folder behind, which must not empty the project. */
async function requireImages(folder: string, { orClips = false } = {}): Promise<void> {
  let unreadable = '';
  for await (const { path, problem, isClip } of scanFolder(folder)) {
    if (!problem || (isClip && orClips)) return;
    unreadable ||= `${path}: ${problem}`;
  }
  const cure = unreadable || 'Choose a folder with JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC or AVIF files.';
  throw new UserError(`${folder} has no images to read. ${cure}`);
}
