import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { taskOf } from '../../../tasks';
import { once } from '../../common/control/once';
import { pathWithin } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import { joined } from '../../domain/values/message';
import { switchExtractor } from '../../sources/features/extractor-choice';
import { reconcile, type Move } from '../../sources/reconcile';
import { editBetween } from '../../sources/resemblance';
import { fileInspection } from '../../sources/routines';
import { saveCaptures } from '../../store/captures';
import { inTransaction, type Database } from '../../store/database';
import {
  applyItemChanges,
  itemsIn,
  itemsLeftBehind,
  markedIds,
  setMissing,
  type StoredItem,
} from '../../store/items';
import { labelFiles, moveLabelFile } from '../../store/label-sources';
import { moveMetadataTable, tableFiles } from '../../store/metadata';
import type { Project } from '../../store/project';
import { saveRemarks } from '../../store/remarks';
import { replaceSkippedFiles, type Source } from '../../store/sources';
import type { Job } from '../../worker/routine';
import type { FolderIndex } from './worker/index-folder';

/** Makes a source's items those of a whole scan. Items from `elsewhere` are taken over if their pictures turn up. */
export function saveIndex(
  project: Project,
  source: Source,
  { extractor, images, skipped }: FolderIndex,
  elsewhere: StoredItem[],
): Move[] {
  const { db } = project;
  if (images.length === 0) {
    const first = skipped.at(0);
    const why = first ? joined(`${first.path}:`, first.reason) : 'Its images all belong to the pool.';
    throw new UserError(joined(`${source.folder} has no image that can be used.`, why));
  }
  const { survives } = taskOf(db);
  const marked = once(() => markedIds(db));
  const changes = reconcile(images, {
    own: itemsIn(db, source),
    elsewhere,
    // A label or an order is about a picture, so it must not pass to another. An exclusion may, to be safe.
    isEditOf: (item, image) => {
      const [isLabeled, isSent] = [marked().labeled.has(item.id), marked().sent.has(item.id)];
      if (!isLabeled && !isSent) return true;
      const edit = editBetween(project.cache, [item.hash, image.hash]) ?? (isSent ? 'replaced' : 'resaved');
      const isOnItsSide = (item.width - item.height) * (image.width - image.height) < 0;
      return survives.includes(edit === 'resaved' && isOnItsSide ? 'turned' : edit);
    },
  });
  applyItemChanges(db, source, changes);
  saveRemarks(db, images);
  saveCaptures(db, images);
  replaceSkippedFiles(db, source, skipped);
  switchExtractor(db, extractor);
  for (const move of changes.moves) {
    moveLabelFiles(db, source, move);
    moveMetadataTables(db, source, move);
  }
  return changes.moves;
}

/** The folders and tables of labels that lay in a folder have moved with it. */
function moveLabelFiles(db: Database, source: Source, { from, prefix }: Move): void {
  const files = labelFiles(db);
  for (const file of files) {
    const within = pathWithin(from, file.location);
    if (within === undefined) continue;
    const location = resolve(source.folder, prefix, within);
    const hasOwnImages = file.kind === 'folder' && !source.isInPool;
    if (existsSync(location) && !files.some((other) => other !== file && other.location === location))
      moveLabelFile(db, file.id, location, hasOwnImages ? source : undefined);
  }
}

/** So have the tables of metadata in it, and those beside it that are gone from where they were. */
function moveMetadataTables(db: Database, source: Source, { from, prefix }: Move): void {
  for (const { location } of tableFiles(db)) {
    const moved = resolve(source.folder, prefix, relative(from, location));
    const hasMoved = pathWithin(from, location) !== undefined || !existsSync(location);
    if (hasMoved && existsSync(moved)) moveMetadataTable(db, location, moved);
  }
}

/** No scan visits a folder that is no longer the pool, so its labeled and pending files are looked at here. */
export async function checkItemsLeftBehind({ db, folder }: Project, job: Job): Promise<void> {
  const items = itemsLeftBehind(db);
  if (items.length === 0) return;
  const changes = await job.run(fileInspection, { project: folder, items });
  const intact = items.map(({ id }) => id).filter((id) => !changes.has(id));
  inTransaction(db, () => {
    setMissing(db, [...changes.keys()], true);
    setMissing(db, intact, false);
  });
}
