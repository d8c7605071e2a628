// What a path that the user gives for a pool or for labels turns out to be.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../common/errors';
import { scanFolder } from '../../images/scan';
import { locate } from '../../sources/locate';

export interface LabelInput {
  kind: 'folder' | 'table';
  location: string;
  /** The file that names images and their classes. Without one, a folder's subfolders are the classes. */
  listing?: string;
}

export async function checkPool(path: string): Promise<string> {
  const { location, isFolder } = await locate(path, 'pool');
  if (!isFolder) throw new UserError(`${location} is a file. Give the folder that holds the pool's images.`);
  await requireImages(location);
  return location;
}

export async function checkLabels(path: string): Promise<LabelInput> {
  const { location, isFolder } = await locate(path, 'labels');
  const dataset = fiftyOneAround(location, isFolder);
  if (dataset)
    return {
      kind: 'folder',
      location: await realpath(join(dataset, 'data')),
      listing: join(dataset, 'labels.json'),
    };
  const isExport =
    isFolder && ['annotations.xml', 'synsets.txt'].some((name) => existsSync(join(location, name)));
  if (!isFolder || isExport) return { kind: 'table', location, listing: location };
  await requireImages(location);
  return { kind: 'folder', location };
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
async function requireImages(folder: string): Promise<void> {
  let unreadable = '';
  for await (const { path, problem } of scanFolder(folder)) {
    if (!problem) return;
    unreadable ||= `${path}: ${problem}`;
  }
  const cure = unreadable || 'Choose a folder with JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC or AVIF files.';
  throw new UserError(`${folder} has no images to read. ${cure}`);
}
