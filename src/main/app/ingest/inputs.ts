import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors';
import type { AddRequest } from '../../domain/ingest';
import { choicesAmong, hasChoices } from '../../domain/reading';
import { extractorOf } from '../../sources/extractor-choice';
import { checkFeatures, type FeatureRequest } from '../../sources/feature-request';
import { labelFiles } from '../../store/label-sources';
import { projectFolder, type Project } from '../../store/project';
import { NO_FOLDER, poolSource } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { checkLabels, checkPool, type LabelInput } from './locate-inputs';
import { tableCheck } from './routines';

export interface Inputs {
  pool?: string;
  labels: LabelInput[];
  features?: FeatureRequest;
  isRescan?: boolean;
}

/** Finds all the faults that can be found quickly, before a project is made or changed. */
export async function checkInputs(
  { project, pool, labels, features, quality, ...request }: AddRequest,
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
  };
  // A slip in a table should not show only after an hour's scan.
  const table = inputs.labels.find(({ kind }) => kind === 'table');
  if (table && (inputs.pool ?? inputs.features))
    await job.run(tableCheck, { project: projectFolder(project), input: table });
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
    labels: await Promise.all(files.map(({ location, choices }) => checkLabels(location, choices))),
    isRescan: true,
  };
}
