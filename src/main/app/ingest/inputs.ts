import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../common/errors';
import type { AddRequest } from '../../domain/ingest';
import { scanFolder } from '../../images/scan';
import { extractorOf } from '../../sources/extractor-choice';
import { checkFeatures, type FeatureRequest } from '../../sources/feature-request';
import { locate } from '../../sources/locate';
import { labelFiles } from '../../store/label-sources';
import type { Project } from '../../store/project';
import { NO_FOLDER, poolSource } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { listingCheck } from './routines';

export interface LabelInput {
  kind: 'folder' | 'table';
  location: string;
  /** The file that names images and their classes. Without one, a folder's subfolders are the classes. */
  listing?: string;
}

export interface Inputs {
  pool?: string;
  labels: LabelInput[];
  features?: FeatureRequest;
  isRescan?: boolean;
}

/** Finds all the faults that can be found quickly, before a project is made or changed. */
export async function checkInputs(
  { pool, labels, features }: Omit<AddRequest, 'project'>,
  job: Job,
): Promise<Inputs> {
  const inputs = {
    pool: pool === undefined ? undefined : await checkPool(pool),
    labels: labels === undefined ? [] : [await checkLabels(labels)],
    features: features === undefined ? undefined : await checkFeatures(features),
  };
  // A slip in a table should not show only after an hour's scan.
  if (inputs.pool ?? inputs.features)
    for (const { listing } of inputs.labels) if (listing) await job.run(listingCheck, listing);
  return inputs;
}

/** The project's own inputs, to scan them again. Labels or features whose file is gone stay as they are. */
export async function ownInputs({ db }: Project): Promise<Inputs> {
  const folder = poolSource(db)?.folder;
  const extractor = extractorOf(db);
  const hasRows = folder === NO_FOLDER && extractor?.kind === 'imported' && existsSync(extractor.file);
  const files = labelFiles(db).filter(({ location }) => existsSync(location));
  return {
    pool: folder ? await checkPool(folder) : undefined,
    features: hasRows ? { use: 'file', file: extractor.file } : undefined,
    labels: await Promise.all(files.map(({ location }) => checkLabels(location))),
    isRescan: true,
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
