import { existsSync } from 'node:fs';
import { pathWithin } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import { extractorOf } from '../../sources/features/extractor-choice';
import { featuresToUse } from '../../sources/features/feature-request';
import { atHand } from '../../sources/presence';
import { isOfEarlierTask } from '../../store/acts';
import { labelFiles } from '../../store/label-sources';
import type { Project } from '../../store/project';
import { countUnread } from '../../store/settings';
import { hasRows, poolFolders, poolSourceAround, poolSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { deliverySaving } from '../receive/routines';
import { readAhead, scanPool } from './add-pool';
import type { LabelFileReview } from './contract';
import { maySkip, skipped, stampFor } from './label-stamp';
import type { LabelTerms } from './label-terms';
import { besidePool, withOwnExportedImages, type LabelInput } from './locate-inputs';
import { copySearch, folderSaving, indexing, tableSaving } from './routines';

/** A source's labels are saved all together or not at all. The answers to a batch go to its ledger, however they come. */
export async function addLabels(
  project: Project,
  given: LabelInput,
  terms: LabelTerms,
  job: Job,
): Promise<LabelFileReview[]> {
  if (terms.isRescan && isOfEarlierTask(project.db, given.location)) return [];
  const pool = poolFolders(project.db);
  const wasTable = labelFiles(project.db).some(
    ({ kind, location }) => kind === 'table' && location === given.location,
  );
  const input = await besidePool(
    wasTable
      ? given
      : await withOwnExportedImages(
          given,
          pool.filter((folder) => existsSync(folder)),
        ),
    pool,
  );
  if (input.kind === 'table') return addTable(project, input, terms, job);
  if (hasRows(project.db)) {
    throw new UserError({
      text: "This project's items are rows of features, so their labels come in a table with path and label columns. Give one, or add a pool of images too.",
      remedy: 'choosePool',
    });
  }
  const kinds = terms.isRescan
    ? undefined
    : await job.run(copySearch, { project: project.folder, folder: input.location });
  if (terms.annotator !== undefined && !kinds?.hasCopies)
    throw new UserError(
      `${input.location} has no image of a package, so its labels are your own and have no annotator. Give it without one.`,
    );
  const answers = kinds?.hasCopies ? [await addAsDelivery(project, input, terms, job)] : [];
  return kinds?.hasCopies && !kinds.hasOthers
    ? answers
    : [...answers, ...(await addClassFolders(project, input, terms, job))];
}

async function addTable(
  project: Project,
  input: LabelInput,
  terms: LabelTerms,
  job: Job,
): Promise<LabelFileReview[]> {
  const pool = poolSources(project.db);
  if (pool.length === 0)
    throw new UserError(
      'A label table names images of the pool, and there is no pool yet. Add the pool first.',
    );
  if (countUnread(project.db) > 0 && !hasRows(project.db))
    for (const source of atHand(pool)) await readAhead(project, source, { listedIn: input }, job);
  if (terms.annotator !== undefined) return [await addAsDelivery(project, input, terms, job)];
  if (maySkip(terms) && (await stampFor(project.db, input)).holds()) return skipped(input, terms, job);
  const reviews = await job.run(tableSaving, { project: project.folder, input, terms });
  return reviews === 'answers' ? [await addAsDelivery(project, input, terms, job)] : reviews;
}

async function addClassFolders(
  project: Project,
  input: LabelInput,
  terms: LabelTerms,
  job: Job,
): Promise<LabelFileReview[]> {
  const { db } = project;
  const pool = poolSourceAround(db, input.location);
  const withinPool = pool && pathWithin(pool.folder, input.location);
  if (pool && withinPool !== undefined) {
    if (countUnread(db) > 0) await readAhead(project, pool, { prefix: withinPool && `${withinPool}/` }, job);
    else if (!terms.poolIsFresh) await scanPool(project, { scanned: [pool.folder] }, job);
    return job.run(folderSaving, { project: project.folder, input, terms });
  }

  const index = await job.run(indexing, {
    project: project.folder,
    folder: input.location,
    isPool: false,
    readFrom: input.readFrom,
    features: featuresToUse(terms.features, extractorOf(db), { newImages: false }),
  });
  return job.run(folderSaving, { project: project.folder, input, terms, index });
}

async function addAsDelivery(
  project: Project,
  { kind, location, readFrom, choices }: LabelInput,
  { dryRun, accepted, annotator, correct, map }: LabelTerms,
  job: Job,
): Promise<LabelFileReview> {
  const receipt = await job.run(deliverySaving, {
    project: project.folder,
    match: { location: readFrom, choices, keyedOnly: kind === 'folder' },
    terms: { dryRun, accepted, annotator, correct, map },
  });
  return { ...receipt, location, saved: receipt.repeated || receipt.delivery !== null, receipt };
}
