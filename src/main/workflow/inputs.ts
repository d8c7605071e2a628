import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { codeOf, UserError } from '../common/errors';
import { readLabelTable, type NamedLabel } from '../formats/label-table';
import { scanFolder } from '../images/scan';
import { checkFeatures, type FeatureWish } from './feature-wish';

/** What the user named. */
export interface InputPaths {
  pool?: string;
  labels?: string;
  features?: string;
}

export type LabelInput =
  { kind: 'folder'; location: string } | { kind: 'table'; location: string; rows: NamedLabel[] };

export interface Inputs {
  pool?: string;
  labels: LabelInput[];
  features?: FeatureWish;
}

/** Finds all the faults that can be found quickly, before a project is made or changed. */
export async function checkInputs({ pool, labels, features }: InputPaths): Promise<Inputs> {
  return {
    pool: pool === undefined ? undefined : await checkPool(pool),
    labels: labels === undefined ? [] : [await checkLabels(labels)],
    features: features === undefined ? undefined : await checkFeatures(features),
  };
}

export async function checkPool(path: string): Promise<string> {
  const { location, isFolder } = await locate(path, 'pool');
  if (!isFolder) throw new UserError(`${location} is a file. Give the folder that holds the pool's images.`);
  await requireImages(location);
  return location;
}

export async function checkLabels(path: string): Promise<LabelInput> {
  const { location, isFolder } = await locate(path, 'labels');
  if (isFolder) {
    await requireImages(location);
    return { kind: 'folder', location };
  }
  const rows = await readLabelTable(location);
  if (rows.length === 0)
    throw new UserError(`${location} has no row with a label. Fill in its label column.`);
  return { kind: 'table', location, rows };
}

async function locate(path: string, what: string): Promise<{ location: string; isFolder: boolean }> {
  try {
    const location = await realpath(path);
    return { location, isFolder: (await stat(location)).isDirectory() };
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new UserError(
      `${path && resolve(path)} does not exist, so the ${what} cannot be read. Check the name, and that its disk is connected.`,
    );
  }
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
