import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors';
import type { AddRequest } from '../../domain/ingest';
import { choicesAmong, hasChoices } from '../../domain/reading';
import type { TaskName } from '../../domain/task';
import { extractorOf } from '../../sources/extractor-choice';
import { checkFeatures, type FeatureRequest } from '../../sources/feature-request';
import { locate } from '../../sources/locate';
import { labelFiles } from '../../store/label-sources';
import { projectFolder, type Project } from '../../store/project';
import { NO_FOLDER, poolSource } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { checkLabels, checkPool, type LabelInput } from './locate-inputs';
import { listingCheck } from './routines';

export interface Inputs {
  pool?: string;
  labels: LabelInput[];
  features?: FeatureRequest;
  predictions?: string;
  /** What the labels turn out to be. It is known before the pool is read, which boxes need regions of. */
  shownTask?: TaskName;
  isRescan?: boolean;
}

/** Finds all the faults that can be found quickly, before a project is made or changed. */
export async function checkInputs(
  { project, pool, labels, features, quality, task, predictions, ...request }: AddRequest,
  job: Job,
): Promise<Inputs> {
  const choices = choicesAmong(request);
  if (labels === undefined && hasChoices(choices))
    throw new UserError(
      'The columns and the encoding are those of a file of labels. Give it too (--labels).',
    );
  const inputs = {
    pool: pool === undefined ? undefined : await checkPool(pool),
    labels: labels === undefined ? [] : [await checkLabels(labels, choices)],
    features: (features ?? quality) === undefined ? undefined : await checkFeatures(features, quality),
    predictions: predictions ? (await locate(predictions, 'predictions')).location : undefined,
  };
  // A slip in the labels should not show only after an hour's scan.
  const input = inputs.labels.at(0);
  if (!input || !(inputs.pool ?? inputs.features)) return inputs;
  return {
    ...inputs,
    shownTask: await job.run(listingCheck, { project: projectFolder(project), input, task }),
  };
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
    labels: await Promise.all(files.map(({ location, choices }) => checkLabels(location, choices))),
    isRescan: true,
  };
}
