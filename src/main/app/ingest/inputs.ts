import { existsSync } from 'node:fs';
import { TASK_NAMES } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import { choicesAmong, hasChoices } from '../../domain/labels/reading';
import type { TaskName } from '../../domain/labels/task';
import { extractorOf } from '../../sources/features/extractor-choice';
import { checkFeatures, type FeatureRequest } from '../../sources/features/feature-request';
import { locate } from '../../sources/locate';
import { isAway } from '../../sources/presence';
import { labelFiles } from '../../store/label-sources';
import { projectFolder, type Project } from '../../store/project';
import { hasRows, NO_FOLDER, poolFolders, poolSourceAround } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { checkMetadata } from './add-metadata';
import type { AddRequest } from './contract';
import { checkLabels, checkPool, placeToRead, type LabelInput } from './locate-inputs';
import type { PoolChange } from './pool-change';
import { taskFinding } from './routines';

export interface Inputs extends PoolChange {
  /** Tables to join to the items. */
  metadata: string[];
  labels: LabelInput[];
  features?: FeatureRequest;
  predictions?: string[];
  /** What the labels turn out to be. It is known before the pool is read, which boxes need regions of. */
  shownTask?: TaskName;
  isRescan?: boolean;
}

/** Finds all the faults that can be found quickly, before a project is made or changed. */
export async function checkInputs(request: AddRequest, job: Job): Promise<Inputs> {
  const { project, pool, addPool, removePool, metadata = [], labels, task, predictions } = request;
  if (task !== undefined && !TASK_NAMES.includes(task))
    throw new UserError(`The task must be one of: ${TASK_NAMES.join(', ')}.`);
  const choices = choicesAmong(request);
  if (labels === undefined && hasChoices(request))
    throw new UserError({
      text: 'Columns, encodings, annotators and spellings are those of a file of labels. Give it too.',
      remedy: 'addLabels',
    });
  const inputs = {
    pool: pool === undefined ? undefined : await checkPool(pool),
    addPool: addPool && (await Promise.all(addPool.map(checkPool))),
    removePool,
    metadata: await Promise.all(metadata.map((file) => checkMetadata(file, job))),
    labels: labels === undefined ? [] : [await checkLabels(labels, choices)],
    features: await checkFeatures(request),
    predictions: predictions ? await locateAll([predictions].flat()) : undefined,
  };
  // A slip in the labels should not show only after an hour's scan.
  const input = inputs.labels.at(0);
  if (!input || !(inputs.pool ?? inputs.addPool ?? inputs.features)) return inputs;
  return {
    ...inputs,
    shownTask: await job.run(taskFinding, { project: projectFolder(project), input, task }),
  };
}

async function locateAll(predictions: string[]): Promise<string[]> {
  const found = await Promise.all(predictions.map((path) => locate(path, 'predictions')));
  return [...new Set(found.map(({ location }) => location))];
}

/** The project's own inputs, to scan them again. Labels or features whose file is gone stay as they are. */
export async function ownInputs({ db }: Project): Promise<Inputs> {
  const [folders, extractor] = [poolFolders(db), extractorOf(db)];
  const canImport = hasRows(db) && extractor?.kind === 'imported' && existsSync(extractor.file);
  // Folders that are away wait, unless they all are.
  const present = folders.filter((folder) => !isAway(folder));
  const files = labelFiles(db).filter(
    ({ location, choices }) =>
      existsSync(placeToRead(location, choices)) &&
      !isAway(poolSourceAround(db, location)?.folder ?? NO_FOLDER),
  );
  return {
    addPool:
      folders.length > 0
        ? await Promise.all((present.length > 0 ? present : folders).map(checkPool))
        : undefined,
    metadata: [],
    features: canImport ? { use: 'file', file: extractor.file } : undefined,
    labels: await Promise.all(files.map(({ location, choices }) => checkLabels(location, choices))),
    isRescan: true,
  };
}
