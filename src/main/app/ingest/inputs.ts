import { existsSync } from 'node:fs';
import type { AddRequest } from '../../domain/ingest';
import { extractorOf } from '../../sources/extractor-choice';
import { checkFeatures, type FeatureRequest } from '../../sources/feature-request';
import { labelFiles } from '../../store/label-sources';
import type { Project } from '../../store/project';
import { NO_FOLDER, poolSource } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { checkLabels, checkPool, type LabelInput } from './locate-inputs';
import { listingCheck } from './routines';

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
