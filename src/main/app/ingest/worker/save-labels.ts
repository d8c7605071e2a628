// A file can have a million labels, so it is read, matched and saved here, in one transaction. The engine goes on
// answering meanwhile, and can end this at any moment.
import { existsSync } from 'node:fs';
import type { Work } from '../../../common/control/work';
import { pathWithin } from '../../../common/files/paths';
import type { LabelOutcome } from '../../../domain/labels/record';
import { itemsWithKeys } from '../../../sources/identify';
import { inTransaction, tentatively, type Database } from '../../../store/database';
import { keysIn } from '../../../store/export-keys';
import {
  fileOf,
  itemsIn,
  itemsWithIds,
  markedIds,
  type FoundImage,
  type StoredItem,
} from '../../../store/items';
import { labelFiles } from '../../../store/label-sources';
import type { Project } from '../../../store/project';
import { allSources, ensureSource, stateOfSources, type Source } from '../../../store/sources';
import { amend } from '../../labels/amend';
import type { LabelFileReview } from '../contract';
import { contentKeyOf, matchLabels, type MatchedLabels } from '../label-matching';
import { maySkip, skipped, stampFor } from '../label-stamp';
import type { LabelTerms } from '../label-terms';
import type { LabelInput } from '../locate-inputs';
import { saveIndex } from '../save-index';
import { saveReading } from '../save-reading';
import type { FolderIndex } from './index-folder';
import { readInput } from './read-labels';

const PAGE_CACHE_KB = 128_000;

interface Request {
  input: LabelInput;
  terms: LabelTerms;
}

/** It has no review if nothing has changed, and is `answers` if it has export keys of this project. */
export async function saveTable(
  project: Project,
  request: Request,
  work: Work,
): Promise<LabelFileReview[] | 'answers'> {
  work.stage('Reading the labels');
  const [{ db }, { input }] = [project, request];
  const stamp = await stampFor(db, input);
  const matched = await matchTable(project, request, work);
  if (matched === 'answers') return matched;
  if (matched === 'unchanged') {
    if (!request.terms.dryRun) inTransaction(db, () => stamp.save());
    return [];
  }
  // Or what was read would lie there while SQLite's cache fills beside it.
  globalThis.gc?.();
  return [save(db, request, work, () => matched, stamp)];
}

/** What was read is let go before the labels are saved. */
async function matchTable(
  project: Project,
  { input, terms }: Request,
  work: Work,
): Promise<MatchedLabels | 'unchanged' | 'answers'> {
  const { db } = project;
  const read = await readInput(project, { input }, work);
  work.stage('Matching the labels');
  const [known, content] = [
    labelFiles(db).find(({ location }) => location === input.location),
    contentKeyOf(read.answers),
  ];
  if (
    terms.isRescan &&
    known?.matchedIn === stateOfSources(db, { poolOnly: true }) &&
    known.content === content
  )
    return 'unchanged';
  if (itemsWithKeys(db, keysIn(read.answers.flatMap(({ names }) => names))).size > 0) return 'answers';
  return matchLabels(db, input, read, content);
}

/** `index` is that of a folder outside the pool, whose images are saved with its labels. */
export async function saveFolder(
  project: Project,
  { index, ...request }: Request & { index?: FolderIndex },
  work: Work,
): Promise<LabelFileReview[]> {
  work.stage('Reading the labels');
  const [{ db }, { input, terms }] = [project, request];
  function saveImages(): number | null {
    if (!index) return null;
    const source = ensureSource(db, input.location);
    saveIndex(project, source, index, donorsFor(db, source, index.images));
    return source.id;
  }
  const stamp = await stampFor(db, input);
  const stillHolds = (): boolean => (saveImages(), stamp.holds());
  if (maySkip(terms) && stamp.holds() && tentatively(db, stillHolds, (holds) => holds && !terms.dryRun))
    return skipped(input, terms, work);

  const read = await readInput(project, { input, found: index?.images.map(({ path }) => path) }, work);
  function match(): MatchedLabels {
    const source = saveImages();
    return { ...matchLabels(db, input, read), source };
  }
  return [save(db, request, work, match, stamp)];
}

/** The items that a folder of labels may hold in their new place: those that are not where they were, or are copied whole. */
function donorsFor(db: Database, source: Source, images: FoundImage[]): StoredItem[] {
  const gone = labelFiles(db).filter(({ location }) => !existsSync(location));
  const found = new Set(images.map(({ hash, path }) => hash + path));
  return allSources(db).flatMap((other) => {
    if (other.id === source.id) return [];
    if (other.isInPool)
      return itemsWithIds(db, [...markedIds(db).labeled]).filter(
        (item) =>
          item.folder === other.folder &&
          (item.missing || gone.some(({ location }) => pathWithin(location, fileOf(item)) !== undefined)),
      );
    const items = itemsIn(db, other);
    const present = items.filter(({ missing }) => !missing);
    const isCopied =
      present.length === found.size && present.every(({ hash, path }) => found.has(hash + path));
    return !other.isOfLabels || !existsSync(other.folder) || isCopied ? items : [];
  });
}

function save(
  db: Database,
  { input, terms: { dryRun, accepted, isRescan, map } }: Request,
  work: Work,
  match: () => MatchedLabels,
  stamp: { save(): void },
): LabelFileReview {
  work.stage('Saving the labels');
  // Indexes that are filled in no order would otherwise be written out over and over.
  db.pragma(`cache_size = -${PAGE_CACHE_KB}`);
  const allows = ({ labeled, changed, token }: LabelOutcome): boolean =>
    (changed.length === 0 && (isRescan || labeled === 0)) || (accepted?.includes(token) ?? true);
  const { outcome, saved, result } = amend(db, { dryRun, allows }, () => {
    const said = saveReading(db, input, match(), map);
    stamp.save();
    return () => said;
  });
  for (const notice of result.notices) work.notify(notice);
  return { ...outcome, location: input.location, saved, understood: result.understood };
}
