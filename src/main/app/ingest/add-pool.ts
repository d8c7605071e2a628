import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { once } from '../../common/control/once';
import { pathWithin } from '../../common/files/paths';
import { extractorOf, switchExtractor } from '../../sources/features/extractor-choice';
import { type FeatureRequest, featuresToUse } from '../../sources/features/feature-request';
import { isAway, noteAbsences } from '../../sources/presence';
import { saveCaptures } from '../../store/captures';
import { type Database, inTransaction } from '../../store/database';
import { type StoredItem, itemsIn, markedIds, applyItemChanges } from '../../store/items';
import type { Project } from '../../store/project';
import { saveRemarks } from '../../store/remarks';
import { recordUnread, countUnread } from '../../store/settings';
import { poolFolders, setPool, ensureSource, type Source, allSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { indexing } from './routines';
import { saveIndex } from './save-index';
import { scanStampFor } from './scan-stamp';
import type { FolderIndex, IndexRequest, IndexPiece } from './worker/index-folder';

export interface PoolScan {
  /** All that the pool is to have. By default, those that it has. */
  folders?: string[];
  /** Those of them to look through. By default, all that are there. */
  scanned?: string[];
  features?: FeatureRequest;
}

/** Scans folders and makes them the pool. New images join it as they are read. */
export async function scanPool(project: Project, scan: PoolScan, job: Job): Promise<void> {
  const { db } = project;
  const before = poolFolders(db);
  const { folders = before } = scan;
  const present = folders.filter((folder) => !isAway(folder));
  // A stopped pass may have been in any of them.
  const scanned = countUnread(db) > 0 ? present : (scan.scanned ?? present);
  const newImages = scanned.some((folder) => !before.includes(folder)) && scanned.length === folders.length;
  let features = featuresToUse(scan.features, extractorOf(db), { newImages });

  const stamp = await scanStampFor(project, scanned, job);
  if (isDeepStrictEqual([folders, features], [before, extractorOf(db)]) && stamp.holds())
    return noteAbsences(db);

  const indexes = new Map<string, FolderIndex>();
  for (const folder of scanned) {
    const save = pieceSaver(db, { folder, folders }, ({ left }) => left);
    const index = await job.run(indexing, { project: project.folder, folder, isPool: true, features }, save);
    indexes.set(folder, index);
    features = index.extractor;
  }

  inTransaction(db, () => {
    setPool(db, folders);
    const moved = [...indexes].flatMap(([folder, index]) =>
      saveIndex(project, ensureSource(db, folder), index, donorsFor(db, folder, indexes)),
    );
    // A folder that is gone, and whose images have turned up in another, has become that one.
    setPool(
      db,
      folders.filter((folder) => !(isAway(folder) && moved.some(({ from }) => from === folder))),
    );
    recordUnread(db, 0);
  });
  noteAbsences(db);
  stamp.save();
}

/** After a stopped pass, reads the part of a folder that labels are about. */
export async function readAhead(
  project: Project,
  { folder }: Source,
  only: IndexRequest['only'],
  job: Job,
): Promise<void> {
  const { db } = project;
  const features = featuresToUse(undefined, extractorOf(db), { newImages: false });
  const save = pieceSaver(db, { folder, folders: poolFolders(db) }, (_, added) =>
    Math.max(1, countUnread(db) - added),
  );
  await job.run(indexing, { project: project.folder, folder, isPool: true, features, only }, save);
}

/**
 * The items that a folder takes over if their images turn up in it: those of a pool that has moved, of a label folder
 * that lies in it or has moved, and those that have left another folder of the pool.
 */
function donorsFor(db: Database, folder: string, indexes: Map<string, FolderIndex>): StoredItem[] {
  return othersThan(db, folder).flatMap((other) => {
    const items = itemsIn(db, other);
    if (!other.isInPool) return items;
    const index = indexes.get(other.folder);
    if (index) {
      const still = new Set(index.images.flatMap(({ hash, path }) => [hash, path]));
      return items.filter(({ hash, path }) => !still.has(hash) && !still.has(path));
    }
    return existsSync(other.folder) ? items.filter(({ missing }) => missing) : items;
  });
}

/** All sources but the folder's own, and the label folders that are apart from it. */
function othersThan(db: Database, folder: string): Source[] {
  const isApart = (other: Source): boolean =>
    other.isOfLabels === 1 && existsSync(other.folder) && pathWithin(folder, other.folder) === undefined;
  return allSources(db).filter((other) => other.folder !== folder && !isApart(other));
}

/** Adds the images that are surely new. Whether another was renamed or changed, only the whole scan can tell. */
function pieceSaver(
  db: Database,
  { folder, folders }: { folder: string; folders: string[] },
  unreadAfter: (piece: IndexPiece, added: number) => number,
): (piece: IndexPiece) => void {
  const known = once(() => {
    const own = itemsIn(db, { folder });
    const others = othersThan(db, folder).flatMap((other) => itemsIn(db, other));
    const marks = Object.values(markedIds(db));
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
      setPool(db, folders);
      applyItemChanges(db, ensureSource(db, folder), { added, updated: [], missing: [] });
      saveRemarks(db, added);
      saveCaptures(db, added);
      switchExtractor(db, piece.extractor);
      recordUnread(db, unreadAfter(piece, added.length));
    });
  };
}
