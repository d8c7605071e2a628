import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../common/errors';
import { parseChoice, type ExtractorChoice } from '../features/choice';
import type { Database } from '../store/database';
import { applyItemChanges, itemsIn } from '../store/items';
import { replaceSkippedFiles, type Root } from '../store/roots';
import { noteChange, recordExtractor, recordedExtractor } from '../store/settings';
import { reconcile } from './reconcile';
import type { FolderIndex } from './tasks/index-folder';

/** Makes a root's items those of a whole scan. The items of `donors` are taken over if their bytes turn up. */
export function saveIndex(
  db: Database,
  root: Root,
  { extractor, images, skipped }: FolderIndex,
  donors: Root[],
): void {
  if (images.length === 0) {
    const first = skipped.at(0);
    throw new UserError(
      `${root.folder} has no image that can be used. ${first ? `${first.path}: ${first.reason}` : 'Its images all belong to the pool.'}`,
    );
  }
  const changes = reconcile(
    images,
    itemsIn(db, root),
    donors.flatMap((donor) => itemsIn(db, donor)),
  );
  applyItemChanges(db, root, changes);
  replaceSkippedFiles(db, root, skipped);
  switchExtractor(db, extractor);
  if ([changes.added, changes.updated, changes.missing].some(({ length }) => length > 0)) noteChange(db);
}

export function extractorOf(db: Database): ExtractorChoice | undefined {
  const recorded = recordedExtractor(db);
  return recorded === null ? undefined : parseChoice(recorded);
}

export function switchExtractor(db: Database, extractor: ExtractorChoice): void {
  if (isDeepStrictEqual(extractorOf(db), extractor)) return;
  recordExtractor(db, JSON.stringify(extractor));
  noteChange(db);
}
