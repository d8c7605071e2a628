import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, UserError } from '../common/errors';
import type { Answers } from '../formats/answers';
import { scanFolder } from '../images/scan';
import { isProject } from '../store/project';
import { checkFeatures, type FeatureWish } from './feature-wish';

/** What the user named. */
export interface InputPaths {
  pool?: string;
  labels?: string;
  features?: string;
}

/** A folder's images get their classes from its subfolders, unless a file beside it lists them. */
export type LabelInput =
  | { kind: 'folder'; location: string; listed?: Answers }
  | { kind: 'table'; location: string; listed: Answers };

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
  const dataset = fiftyOneAround(location, isFolder);
  if (dataset)
    return {
      kind: 'folder',
      location: await realpath(join(dataset, 'data')),
      listed: await readLabelFile(join(dataset, 'labels.json')),
    };
  const isExport =
    isFolder && ['annotations.xml', 'synsets.txt'].some((name) => existsSync(join(location, name)));
  if (!isFolder || isExport) return { kind: 'table', location, listed: await readLabelFile(location) };
  await requireImages(location);
  return { kind: 'folder', location };
}

export async function checkResults(path: string): Promise<{ location: string; listed: Answers }> {
  const { location } = await locate(path, 'labels');
  return { location, listed: await readAnswers(location) };
}

async function readLabelFile(file: string): Promise<Answers> {
  const listed = await readAnswers(file);
  if (listed.answers.every(({ classes }) => classes.length === 0))
    throw new UserError(`${file} has no row with a label. Fill in its label column.`);
  return listed;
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

async function locate(path: string, what: string): Promise<{ location: string; isFolder: boolean }> {
  try {
    const location = await realpath(path);
    // Closing such a file would drop SQLite's locks on it, and another process could then lose our writes.
    if (/\.db(-wal|-shm)?$/.test(location) && isProject(dirname(location)))
      throw new UserError(`${location} is part of a project. Give the ${what} instead.`);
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

/** On demand, since opening a project should not wait for the parsers of every format. */
async function readAnswers(file: string): Promise<Answers> {
  return (await import('../formats/read-answers')).readAnswers(file);
}
