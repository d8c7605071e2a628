import { isDeepStrictEqual } from 'node:util';
import { taskOf } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { hasChoices } from '../../domain/labels/reading';
import { extractorOf } from '../../sources/features/extractor-choice';
import { folderIsAway } from '../../sources/item-file';
import { isAway } from '../../sources/presence';
import { inTransaction } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import { removePredictions } from '../../store/predictions';
import type { Project } from '../../store/project';
import { recordFramesEvery } from '../../store/settings';
import { hasRows, poolFolders } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import type { Engine } from '../engine';
import { isTaskOpen, setTask } from '../labels/project-task';
import { rememberLabelTotals } from '../project/label-totals';
import { statusOf } from '../project/status';
import { markReportIfStale } from '../results/report-file';
import { addLabels } from './add-labels';
import { removeMetadataTables, joinMetadata } from './add-metadata';
import { scanPool } from './add-pool';
import { addRows } from './add-rows';
import { changeRules, holdRules, rememberMembers } from './add-rules';
import { INPUTS, type Added, type AddRequest, type LabelFileReview } from './contract';
import { keepingClipsExcluded } from './excluded-clips';
import { checkInputs, ownInputs, type Inputs } from './inputs';
import type { LabelTerms } from './label-terms';
import { foldersAfter } from './pool-change';
import { predictionSaving } from './routines';
import { checkItemsLeftBehind } from './save-index';

/** Adds a pool, its features and labels. With none of them, it brings the project's own up to date. */
export async function addToProject(engine: Engine, request: AddRequest, job: Job): Promise<Added> {
  const { project: name, task, predictions, framesEvery, removeMetadata = [] } = request;
  const hasInputs = INPUTS.some((input) => request[input] !== undefined) || hasChoices(request);
  const hasRules = (request.neverSend ?? request.maySend) !== undefined;
  const given = hasInputs || hasRules ? await checkInputs(request, job) : undefined;
  const project = hasInputs ? engine.openOrCreate(name) : engine.open(name);
  const reviews = await withJobLock(project.folder, job, async () => {
    const { db } = project;
    holdRules(db, request);
    const inputs = given ?? (await ownInputs(project));
    const wanted =
      task ?? (isTaskOpen(db) && !request.dryRun && !request.accepted ? inputs.shownTask : undefined);
    if (wanted) inTransaction(db, () => setTask(db, wanted, { isChosen: task !== undefined }));

    if (framesEvery !== undefined) recordFramesEvery(db, framesEvery);
    removeMetadataTables(db, removeMetadata);
    rememberMembers(db);
    const poolIsFresh = await keepingClipsExcluded(db, () =>
      changePool(project, inputs, framesEvery !== undefined, job),
    );
    const added = await addAllLabels(project, inputs, { ...request, poolIsFresh }, job);
    await joinMetadata(project, inputs.metadata, job);
    changeRules(db, request, job);
    await seeToFeatures(project, job);
    await refreshBursts(project, job);
    if (predictions === null && !request.dryRun) inTransaction(db, () => removePredictions(db));
    if (inputs.predictions && !request.dryRun)
      await job.run(predictionSaving, { project: project.folder, locations: inputs.predictions });
    rememberLabelTotals(project);
    return added;
  });
  await markReportIfStale(project);
  return { ...statusOf(project), ...(reviews.length > 0 && { reviews }) };
}

/** A pool that was read before its task was known may lack the features that this wants. */
async function seeToFeatures(project: Project, job: Job): Promise<void> {
  const [{ features }, choice] = [taskOf(project.db), extractorOf(project.db)];
  if (!features || !choice || poolFolders(project.db).length === 0) return;
  if (isDeepStrictEqual(choice, features.inPlaceOf(choice))) return;
  job.notify(features.why);
  await scanPool(project, {}, job);
}

/** Says whether the whole pool was scanned. `readsAnew` is for a change in how its files are read. */
async function changePool(project: Project, inputs: Inputs, readsAnew: boolean, job: Job): Promise<boolean> {
  const { db } = project;
  const { pool, addPool, removePool, features, labels } = inputs;
  const [before, changesFolders] = [poolFolders(db), (pool ?? addPool ?? removePool) !== undefined];
  if (hasRows(db) && (changesFolders || (features && features.use !== 'file'))) {
    throw new UserError(
      "This project's items are rows of features, with no images. Start another project for images.",
    );
  }
  const isOfAll = before.length > 0 && (readsAnew || features !== undefined);
  if (!changesFolders && !isOfAll) {
    if (features?.use === 'file') await addRows(project, features.file, job);
    else if (features && labels.length === 0)
      throw new UserError({
        text: 'Features need images to describe. Add a pool too.',
        remedy: 'choosePool',
      });
    return false;
  }

  const folders = foldersAfter(before, inputs);
  const present = folders.filter((folder) => !isAway(folder));
  const scanned = present.filter((folder) => isOfAll || folder === pool || addPool?.includes(folder));
  if (isOfAll && present.length === 0) throw new UserError(folderIsAway(folders[0]));
  await scanPool(project, { folders, scanned, features }, job);
  const dropped = before.filter((folder) => !folders.includes(folder));
  if (pool !== undefined && before.length > 1 && dropped.length > 0)
    job.notify({
      text: `The pool no longer has ${someOf(dropped)}. To have several folders, add the further ones.`,
      remedy: 'addPoolFolder',
    });
  return scanned.length === present.length;
}

async function addAllLabels(
  project: Project,
  { labels, features, isRescan }: Inputs,
  consent: Omit<LabelTerms, 'features' | 'isRescan'>,
  job: Job,
): Promise<LabelFileReview[]> {
  const terms = { ...consent, features: poolFolders(project.db).length > 0 ? undefined : features, isRescan };
  const reviews: LabelFileReview[] = [];
  for (const input of labels) reviews.push(...(await addLabels(project, input, terms, job)));
  await checkItemsLeftBehind(project, job);
  if (!isRescan || consent.dryRun) return reviews;
  return reviews.filter(({ changed, receipt }) => changed.length > 0 || receipt?.repeated === false);
}
