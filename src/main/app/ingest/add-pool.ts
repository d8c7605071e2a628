import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { once } from '../../common/once';
import { pathWithin } from '../../common/paths';
import { extractorOf, switchExtractor } from '../../sources/extractor-choice';
import { featuresToUse, importedFrom, type FeatureRequest } from '../../sources/feature-request';
import { rowImport } from '../../sources/routines';
import { rowItem } from '../../sources/row-item';
import { inTransaction, type Database } from '../../store/database';
import { applyItemChanges, itemsIn, markedIds, type StoredItem } from '../../store/items';
import type { Project } from '../../store/project';
import { saveRemarks } from '../../store/remarks';
import { countUnread, recordUnread } from '../../store/settings';
import {
  allSources,
  ensureSource,
  labelFolders,
  NO_FOLDER,
  poolSource,
  setPoolSource,
  type Source,
} from '../../store/sources';
import type { Job } from '../../worker/routine';
import { indexing } from './routines';
import { saveIndex } from './save-index';
import type { IndexPiece, IndexRequest } from './worker/index-folder';

/** Scans a folder and makes it the pool. New images join the pool as they are read. */
export async function addPool(
  project: Project,
  { folder, features }: { folder: string; features?: FeatureRequest },
  job: Job,
): Promise<void> {
  const { db } = project;
  const wanted = featuresToUse(features, extractorOf(db), { newImages: poolSource(db)?.folder !== folder });
  const index = await job.run(
    indexing,
    { project: project.folder, folder, isPool: true, features: wanted },
    pieceSaver(db, folder, ({ left }) => left),
  );
  inTransaction(db, () => {
    saveIndex(project, makePool(db, folder), index, donorsFor(db, folder));
    recordUnread(db, 0);
  });
}

/** After a stopped pass, reads the part of the pool that labels are about. */
export async function readAhead(
  project: Project,
  { folder }: Source,
  only: IndexRequest['only'],
  job: Job,
): Promise<void> {
  const { db } = project;
  const features = featuresToUse(undefined, extractorOf(db), { newImages: false });
  const save = pieceSaver(db, folder, (_, added) => Math.max(1, countUnread(db) - added));
  await job.run(indexing, { project: project.folder, folder, isPool: true, features, only }, save);
}

/** Makes the rows of a features file the pool. */
export async function addRows(project: Project, file: string, job: Job): Promise<void> {
  const { db } = project;
  const extractor = await importedFrom(file);
  if (isDeepStrictEqual(extractor, extractorOf(db))) return;
  const names = await job.run(rowImport, { project: project.folder, source: extractor });
  job.stage('Saving the items');
  // The transaction blocks, so the report must get out first.
  await setImmediate();
  inTransaction(db, () =>
    saveIndex(project, makePool(db, NO_FOLDER), { extractor, images: names.map(rowItem), skipped: [] }, []),
  );
}

function makePool(db: Database, folder: string): Source {
  const source = ensureSource(db, folder);
  setPoolSource(db, source);
  return source;
}

/** A pool that has moved, or that a label folder lies in or has moved into, holds images that the project knows already. */
function donorsFor(db: Database, folder: string): StoredItem[] {
  const ofLabels = new Set(labelFolders(db).map(({ id }) => id));
  const isApart = (other: Source): boolean =>
    ofLabels.has(other.id) && existsSync(other.folder) && pathWithin(folder, other.folder) === undefined;
  return allSources(db)
    .filter((other) => other.folder !== folder && !isApart(other))
    .flatMap((other) => itemsIn(db, other));
}

/** Adds the images that are surely new. Whether another was renamed or changed, only the whole scan can tell. */
function pieceSaver(
  db: Database,
  folder: string,
  unreadAfter: (piece: IndexPiece, added: number) => number,
): (piece: IndexPiece) => void {
  const known = once(() => {
    const own = allSources(db).flatMap((source) => (source.folder === folder ? itemsIn(db, source) : []));
    const [others, marks] = [donorsFor(db, folder), Object.values(markedIds(db))];
    const marked = others.filter(({ id }) => marks.some((ids) => ids.has(id)));
    return {
      paths: new Set(own.map(({ path }) => path)),
      // Another folder's image may be further down now.
      names: new Set(marked.map(({ path }) => posix.basename(path))),
      hashes: new Set(own.concat(others).map(({ hash }) => hash)),
    };
  });
  return (piece) => {
    const added = piece.images.filter(
      ({ path, hash }) =>
        !known().paths.has(path) && !known().names.has(posix.basename(path)) && !known().hashes.has(hash),
    );
    if (added.length === 0) return;
    inTransaction(db, () => {
      applyItemChanges(db, makePool(db, folder), { added, updated: [], missing: [] });
      saveRemarks(db, added);
      switchExtractor(db, piece.extractor);
      recordUnread(db, unreadAfter(piece, added.length));
    });
  };
}
