import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../common/errors';
import { isRoutine, type Added, type AddRequest, type Review } from '../../domain/ingest';
import { hasChoices } from '../../domain/reading';
import { findingRegions } from '../../features/choice';
import { extractorOf } from '../../sources/extractor-choice';
import { inTransaction } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import { NO_FOLDER, poolSource } from '../../store/sources';
import { taskOf } from '../../tasks';
import type { Job } from '../../worker/routine';
import type { Engine } from '../engine';
import { isTaskOpen, setTask } from '../labels/project-task';
import { statusOf } from '../project/status';
import { addLabels, type Consent } from './add-labels';
import { addPool, addRows } from './add-pool';
import { addPredictions } from './add-predictions';
import { checkInputs, ownInputs, type Inputs } from './inputs';
import { checkItemsLeftBehind } from './save-index';

/** Adds a pool, its features and labels. With none of them, it brings the project's own up to date. */
export async function addToProject(engine: Engine, request: AddRequest, job: Job): Promise<Added> {
  const { project: name, pool, labels, features, quality, task, predictions } = request;
  const hasInputs =
    [pool, labels, features, quality, task, predictions].some((input) => input !== undefined) ||
    hasChoices(request);
  const given = hasInputs ? await checkInputs(request, job) : undefined;
  const project = given ? engine.openOrCreate(name) : engine.open(name);
  const reviews = await withJobLock(project.folder, job, async () => {
    const { db } = project;
    const inputs = given ?? (await ownInputs(project));
    const wanted =
      task ?? (isTaskOpen(db) && !request.dryRun && !request.accepted ? inputs.shownTask : undefined);
    if (wanted) inTransaction(db, () => setTask(db, wanted, { isChosen: task !== undefined }));

    const added = await add(project, inputs, request, job);
    await seeToRegions(project, job);
    if (predictions !== undefined && !request.dryRun) await addPredictions(project, inputs.predictions, job);
    return added;
  });
  return { ...statusOf(project), ...(reviews.length > 0 && { reviews }) };
}

/** A pool that was read before its labels turned out to be boxes is read again. */
async function seeToRegions(project: Project, job: Job): Promise<void> {
  const { db } = project;
  const [choice, folder] = [extractorOf(db), poolSource(db)?.folder];
  if (!choice || !folder || !taskOf(db).hasBoxes || isDeepStrictEqual(choice, findingRegions(choice))) return;
  job.notify('Boxes are chosen by the regions of each image, so the pool is read once more to find those.');
  await addPool(project, { folder }, job);
}

async function add(
  project: Project,
  { pool, labels, features, isRescan }: Inputs,
  consent: Consent,
  job: Job,
): Promise<Review[]> {
  const current = poolSource(project.db)?.folder;
  const folder = pool ?? (features && current);
  if (current === NO_FOLDER && (folder || (features && features.use !== 'file'))) {
    throw new UserError(
      "This project's items are rows of features, with no images. Start another project for images.",
    );
  }
  if (folder) await addPool(project, { folder, features }, job);
  else if (features?.use === 'file') await addRows(project, features.file, job);
  else if (features && labels.length === 0)
    throw new UserError('Features need images to describe. Add a pool too (--pool).');

  const terms = {
    ...consent,
    features: folder ? undefined : features,
    poolIsFresh: Boolean(folder),
    isRescan,
  };
  const reviews: Review[] = [];
  for (const input of labels) reviews.push(...(await addLabels(project, input, terms, job)));
  await checkItemsLeftBehind(project, job);
  return reviews.filter((review) =>
    isRescan && !consent.dryRun
      ? review.changed.length > 0 || review.receipt?.repeated === false
      : consent.reviewAll || !isRoutine(review),
  );
}
