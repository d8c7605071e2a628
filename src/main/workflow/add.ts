import { existsSync } from 'node:fs';
import { keyOf } from '../common/digest';
import { UserError } from '../common/errors';
import { pathWithin } from '../common/paths';
import { parseChoice, type ExtractorChoice } from '../features/choice';
import { markDraftStale } from '../store/batches';
import { inTransaction, type Database } from '../store/database';
import { applyItemChanges, itemsIn, presentItems } from '../store/items';
import { withJobLock } from '../store/job-lock';
import { deleteLabelSource, labelSources, saveLabels, type NewSource } from '../store/labels';
import type { Project } from '../store/project';
import { allRoots, ensureRoot, poolRoot, replaceSkippedFiles, setPoolRoot, type Root } from '../store/roots';
import { recordedExtractor, recordExtractor } from '../store/settings';
import { checkLabels, checkPool, type Inputs, type LabelInput } from './inputs';
import { labelsFromFolders, labelsFromTable, type MatchedLabels } from './label-matching';
import { reconcile } from './reconcile';
import type { Job } from './tasks';
import type { FolderIndex } from './tasks/index-folder';

/** Adds a pool and labels, or brings them up to date. Each is saved whole or not at all. */
export function add(project: Project, { pool, labels }: Inputs, job: Job): Promise<void> {
  return withJobLock(project.folder, job, async () => {
    if (pool !== undefined) await addPool(project, pool, job);
    for (const input of labels) {
      if (input.kind === 'table') addTable(project.db, input);
      else await addClassFolders(project, input, job, { poolIsFresh: pool !== undefined });
    }
  });
}

/** The project's own pool and label sources, to scan them again. A source that is gone keeps its labels. */
export async function ownInputs({ db }: Project): Promise<Inputs> {
  const pool = poolRoot(db);
  const sources = labelSources(db).filter(({ location }) => existsSync(location));
  return {
    pool: pool && (await checkPool(pool.folder)),
    labels: await Promise.all(sources.map(({ location }) => checkLabels(location))),
  };
}

export function removeLabels(project: Project, sourceId: number, job: Job): Promise<void> {
  return withJobLock(project.folder, job, () =>
    inTransaction(project.db, () => {
      deleteLabelSource(project.db, sourceId);
      markDraftStale(project.db);
    }),
  );
}

async function addPool(project: Project, folder: string, job: Job): Promise<void> {
  const { db } = project;
  const previous = poolRoot(db);
  const isNew = previous?.folder !== folder;
  const index = await scan(project, { folder, extractor: isNew ? undefined : extractorOf(db) }, job);

  inTransaction(db, () => {
    const root = ensureRoot(db, folder);
    // A pool that has moved, or that encloses a label folder, holds images that the project knows already.
    const donors = allRoots(db).filter(
      (other) =>
        other.id !== root.id && (other.id === previous?.id || pathWithin(folder, other.folder) !== undefined),
    );
    saveIndex(db, root, index, donors);
    setPoolRoot(db, root);
    if (isNew) markDraftStale(db);
  });
}

async function addClassFolders(
  project: Project,
  input: LabelInput,
  job: Job,
  { poolIsFresh }: { poolIsFresh: boolean },
): Promise<void> {
  const { db } = project;
  const pool = poolRoot(db);
  const withinPool = pool && pathWithin(pool.folder, input.location);
  if (pool && withinPool !== undefined) {
    if (!poolIsFresh) await addPool(project, pool.folder, job);
    inTransaction(db, () => saveMatched(db, input, labelsFromFolders(presentItems(db, pool), withinPool)));
    return;
  }

  const index = await scan(
    project,
    { folder: input.location, except: pool?.folder, extractor: extractorOf(db) },
    job,
  );
  inTransaction(db, () => {
    const root = ensureRoot(db, input.location);
    const moved = allRoots(db).filter((other) => other.id !== pool?.id && !existsSync(other.folder));
    saveIndex(db, root, index, moved);
    saveMatched(db, { ...input, root }, labelsFromFolders(presentItems(db, root), ''));
  });
}

function addTable(db: Database, input: Extract<LabelInput, { kind: 'table' }>): void {
  const pool = poolRoot(db);
  if (!pool)
    throw new UserError(
      'A label table names images of the pool, and there is no pool yet. Add the pool first.',
    );
  const source = { ...input, fingerprint: keyOf(pool.id, input.rows) };
  const earlier = labelSources(db).find(({ location }) => location === input.location);
  const unchanged = earlier?.fingerprint === source.fingerprint;
  // A row is matched once. Its label then follows the image, while its name may pass to another.
  const waiting = new Set(earlier?.unused.map(({ path }) => path));
  const rows = unchanged ? input.rows.filter(({ name }) => waiting.has(name)) : input.rows;
  const matched = labelsFromTable(rows, presentItems(db, pool), pool.folder);
  if (unchanged && matched.labels.length === 0) return;
  inTransaction(db, () => saveMatched(db, source, matched));
}

async function scan(
  project: Project,
  request: { folder: string; except?: string; extractor?: ExtractorChoice },
  job: Job,
): Promise<FolderIndex> {
  const index = await job.run('index', { project: project.folder, ...request });
  if (index.images.length > 0) return index;
  const first = index.skipped.at(0);
  const cause = first ? `${first.path}: ${first.reason}` : 'Its images all belong to the pool.';
  throw new UserError(`${request.folder} has no image that can be used. ${cause}`);
}

function saveIndex(
  db: Database,
  root: Root,
  { extractor, images, skipped }: FolderIndex,
  donors: Root[],
): void {
  const changes = reconcile(
    images,
    itemsIn(db, root),
    donors.flatMap((donor) => itemsIn(db, donor)),
  );
  applyItemChanges(db, root, changes);
  replaceSkippedFiles(db, root, skipped);
  recordExtractor(db, JSON.stringify(extractor));
  if ([changes.added, changes.updated, changes.missing].some(({ length }) => length > 0)) markDraftStale(db);
}

function saveMatched(db: Database, source: NewSource, { labels, unused }: MatchedLabels): void {
  if (labels.length === 0) {
    const first = unused.at(0);
    const example = first ? ` The first is "${first.path}": ${first.reason}` : '';
    throw new UserError(
      source.kind === 'folder'
        ? `${source.location} has no class folders with images. Put each class's images in a folder named after it.`
        : `No label in ${source.location} matches an image.${example} Paths are relative to the pool.`,
    );
  }
  if (saveLabels(db, { ...source, unused }, labels) > 0) markDraftStale(db);
}

export function extractorOf(db: Database): ExtractorChoice | undefined {
  const recorded = recordedExtractor(db);
  return recorded === null ? undefined : parseChoice(recorded);
}
