import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { once } from '../common/once';
import { pathWithin } from '../common/paths';
import { inTransaction, type Database } from '../store/database';
import { applyItemChanges, itemsIn } from '../store/items';
import type { Project } from '../store/project';
import {
  allRoots,
  ensureRoot,
  labelRoots,
  NO_FOLDER,
  poolRoot,
  setPoolRoot,
  type Root,
} from '../store/roots';
import { countUnread, noteChange, recordUnread } from '../store/settings';
import { importedFrom, usualFeatures, type FeatureWish } from './feature-wish';
import { rowItem } from './row-item';
import { extractorOf, saveIndex, switchExtractor } from './save-index';
import type { Job } from './tasks';
import type { IndexPiece, IndexRequest } from './tasks/index-folder';

/** Scans a folder and makes it the pool. New images join the pool as they are read. */
export async function addPool(
  project: Project,
  { folder, features }: { folder: string; features?: FeatureWish },
  job: Job,
): Promise<void> {
  const { db } = project;
  const wanted = features ?? usualFeatures(extractorOf(db), { newImages: poolRoot(db)?.folder !== folder });
  const index = await job.run(
    'index',
    { project: project.folder, folder, isPool: true, features: wanted },
    pieceSaver(db, folder, ({ left }) => left),
  );
  inTransaction(db, () => {
    saveIndex(db, makePool(db, folder), index, donorsFor(db, folder));
    recordUnread(db, 0);
  });
}

/** After a stopped pass, reads the part of the pool that labels are about. */
export async function readAhead(
  project: Project,
  { folder }: Root,
  only: IndexRequest['only'],
  job: Job,
): Promise<void> {
  const { db } = project;
  const features = usualFeatures(extractorOf(db), { newImages: false });
  const save = pieceSaver(db, folder, (_, added) => Math.max(1, countUnread(db) - added));
  await job.run('index', { project: project.folder, folder, isPool: true, features, only }, save);
}

/** Makes the rows of a features file the pool. */
export async function addRows(project: Project, file: string, job: Job): Promise<void> {
  const { db } = project;
  const extractor = await importedFrom(file);
  if (isDeepStrictEqual(extractor, extractorOf(db))) return;
  const names = await job.run('importRows', { project: project.folder, source: extractor });
  job.stage('Saving the items');
  // The transaction blocks, so the report must get out first.
  await setImmediate();
  inTransaction(db, () =>
    saveIndex(db, makePool(db, NO_FOLDER), { extractor, images: names.map(rowItem), skipped: [] }, []),
  );
}

function makePool(db: Database, folder: string): Root {
  const root = ensureRoot(db, folder);
  if (poolRoot(db)?.id !== root.id) noteChange(db);
  setPoolRoot(db, root);
  return root;
}

/** A pool that has moved, or that encloses a label folder, holds images that the project knows already. */
function donorsFor(db: Database, folder: string): Root[] {
  const labeled = new Set(labelRoots(db).map(({ id }) => id));
  return allRoots(db).filter(
    (other) =>
      other.folder !== folder && (!labeled.has(other.id) || pathWithin(folder, other.folder) !== undefined),
  );
}

/** Adds the images that are surely new. Whether another was renamed or changed, only the whole scan can tell. */
function pieceSaver(
  db: Database,
  folder: string,
  unreadAfter: (piece: IndexPiece, added: number) => number,
): (piece: IndexPiece) => void {
  const known = once(() => {
    const own = allRoots(db)
      .filter((root) => root.folder === folder)
      .flatMap((root) => itemsIn(db, root));
    const others = donorsFor(db, folder).flatMap((root) => itemsIn(db, root));
    return {
      paths: new Set(own.map(({ path }) => path)),
      hashes: new Set(own.concat(others).map(({ hash }) => hash)),
    };
  });
  return (piece) => {
    const added = piece.images.filter(
      ({ path, hash }) => !known().paths.has(path) && !known().hashes.has(hash),
    );
    if (added.length === 0) return;
    inTransaction(db, () => {
      applyItemChanges(db, makePool(db, folder), { added, updated: [], missing: [] });
      switchExtractor(db, piece.extractor);
      recordUnread(db, unreadAfter(piece, added.length));
      noteChange(db);
    });
  };
}
