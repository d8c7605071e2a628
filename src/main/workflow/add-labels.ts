import { existsSync } from 'node:fs';
import { keyOf } from '../common/digest';
import { UserError } from '../common/errors';
import { pathWithin } from '../common/paths';
import { inTransaction, type Database } from '../store/database';
import { presentItems } from '../store/items';
import { deleteLabelSource, isCoveredBy, labelSources, saveLabels, type NewSource } from '../store/labels';
import type { Project } from '../store/project';
import { allRoots, ensureRoot, NO_FOLDER, poolRoot } from '../store/roots';
import { countUnread, noteChange } from '../store/settings';
import { addPool, readAhead } from './add-pool';
import { usualFeatures, type FeatureWish } from './feature-wish';
import type { LabelInput } from './inputs';
import { labelsFromFolder, labelsFromTable, type MatchedLabels } from './label-matching';
import { keysIn } from './receive/identify';
import { receive, sentKeys } from './receive/receive';
import { extractorOf, saveIndex } from './save-index';
import type { Job } from './tasks';

interface Circumstances {
  /** For a project that has no pool to decide them. */
  features?: FeatureWish;
  poolIsFresh: boolean;
}

/** A source's labels are saved all together or not at all. */
export function addLabels(
  project: Project,
  input: LabelInput,
  circumstances: Circumstances,
  job: Job,
): Promise<void> {
  return input.kind === 'table'
    ? addTable(project, input, job)
    : addClassFolders(project, input, circumstances, job);
}

async function addClassFolders(
  project: Project,
  input: LabelInput,
  { features, poolIsFresh }: Circumstances,
  job: Job,
): Promise<void> {
  const { db } = project;
  const pool = poolRoot(db);
  if (pool?.folder === NO_FOLDER) {
    throw new UserError(
      "This project's items are rows of features, so their labels come in a table with path and label columns. Give one, or add a pool of images too (--pool).",
    );
  }
  const withinPool = pool && pathWithin(pool.folder, input.location);
  if (pool && withinPool !== undefined) {
    if (countUnread(db) > 0) await readAhead(project, pool, { prefix: withinPool && `${withinPool}/` }, job);
    else if (!poolIsFresh) await addPool(project, { folder: pool.folder }, job);
    inTransaction(db, () =>
      saveMatched(db, input, labelsFromFolder(input, presentItems(db, pool), withinPool)),
    );
    return;
  }

  const index = await job.run('index', {
    project: project.folder,
    folder: input.location,
    isPool: false,
    except: pool?.folder,
    features: features ?? usualFeatures(extractorOf(db), { newImages: false }),
  });
  inTransaction(db, () => {
    const root = ensureRoot(db, input.location);
    const moved = allRoots(db).filter((other) => other.id !== pool?.id && !existsSync(other.folder));
    saveIndex(db, root, index, moved);
    saveMatched(db, { ...input, root }, labelsFromFolder(input, presentItems(db, root), ''));
  });
}

async function addTable(
  project: Project,
  input: Extract<LabelInput, { kind: 'table' }>,
  job: Job,
): Promise<void> {
  const { db } = project;
  const pool = poolRoot(db);
  if (!pool)
    throw new UserError(
      'A label table names images of the pool, and there is no pool yet. Add the pool first.',
    );
  const { answers } = input.listed;
  const sent = sentKeys(db);
  // The answers to a batch belong in its ledger, however they come.
  if (answers.some(({ names }) => keysIn(names).some((key) => sent.has(key))))
    return void receive(db, input.location, input.listed);

  const source = { ...input, fingerprint: keyOf(pool.id, answers) };
  const earlier = labelSources(db).find(({ location }) => location === input.location);
  const unchanged = earlier?.fingerprint === source.fingerprint;
  // A row is matched once. Its label then follows the image, while its name may pass to another.
  const waiting = new Set(earlier?.unused.map(({ path }) => path));
  const rows = unchanged ? answers.filter(({ names }) => waiting.has(names[0])) : answers;
  if (rows.length === 0) return;

  if (countUnread(db) > 0)
    await readAhead(
      project,
      pool,
      { names: rows.flatMap(({ names, classes }) => (classes.length > 0 ? names.slice(0, 1) : [])) },
      job,
    );
  const matched = labelsFromTable(rows, presentItems(db, pool), pool.folder);
  if (unchanged && matched.labels.length === 0) return;
  inTransaction(db, () => saveMatched(db, source, matched));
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
  if (saveLabels(db, { ...source, unused }, labels) > 0) noteChange(db);
  // A source that has moved takes the place of its old self.
  for (const { id, location } of labelSources(db))
    if (!existsSync(location) && isCoveredBy(db, id, source.location)) deleteLabelSource(db, id);
}
