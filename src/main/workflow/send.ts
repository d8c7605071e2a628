import { statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile as writeAtomically } from 'atomically';
import { sort } from 'd3-array';
import { UserError } from '../common/errors';
import { pathWithin, realPathOfNew } from '../common/paths';
import { fillFolder } from '../common/staged-folder';
import { folderPackage } from '../formats/folder-package';
import { rankingCsv } from '../formats/ranking-csv';
import { allBatches, markCancelled, markSent, type Batch } from '../store/batches';
import { inTransaction, type Database } from '../store/database';
import { withJobLock } from '../store/job-lock';
import { labelSources } from '../store/labels';
import type { Project } from '../store/project';
import { NO_FOLDER, poolRoot, rootsInUse } from '../store/roots';
import { exportKeys, noteChange } from '../store/settings';
import { batchItems } from './batch-items';
import type { Job } from './tasks';

export interface Sent {
  batch: number;
  images: number;
  folder: string;
}

/** Exports a batch, by default the latest, all or nothing. That freezes a draft: its items are then pending. */
export function send(
  project: Project,
  { out, batch: id }: { out: string; batch?: number },
  job: Job,
): Promise<Sent> {
  const { db } = project;
  return withJobLock(project.folder, job, async () => {
    const batch = batchToSend(db, id);
    const folder = realPathOfNew(out);
    requireOutsideImages(db, folder);

    const keyOf = exportKeys(db);
    const items = sort(await batchItems(db, batch, job), (item) => item.workOrder).map((item) => ({
      ...item,
      key: keyOf(item.id),
    }));
    // Padded, since labeling tools sort names by letter.
    const digits = Math.max(4, String(items.length).length);
    const images = items.map((item) => ({
      item,
      stem: `images/${String(item.workOrder).padStart(digits, '0')}-${item.key}`,
    }));

    await fillFolder(folder, async (staging) => {
      const files =
        poolRoot(db)?.folder === NO_FOLDER
          ? items.map(() => '')
          : await job.run('pack', { folder: staging, images });
      const documents = folderPackage(items.map((item, place) => ({ ...item, file: files[place] })));
      for (const [name, text] of Object.entries(documents)) await writeFile(join(staging, name), text);
    });
    inTransaction(db, () => markSent(db, batch, folder));
    return { batch: batch.id, images: items.length, folder };
  });
}

/** Writes the latest batch as a table of paths. Nothing is frozen. */
export async function writeRanking({ db }: Project, out: string, job: Job): Promise<{ file: string }> {
  const batch = batchToSend(db, undefined);
  const file = realPathOfNew(out);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${file} is a folder. Give a file's name.`);
  if (labelSources(db).some(({ location }) => location === file)) {
    throw new UserError(
      `${file} holds this project's labels, and would be overwritten. Choose another name.`,
    );
  }
  await writeAtomically(file, rankingCsv(await batchItems(db, batch, job)));
  return { file };
}

/** Returns a sent batch's unlabeled images to the pool. */
export function cancelBatch(project: Project, id: number, job: Job): Promise<void> {
  const { db } = project;
  return withJobLock(project.folder, job, () =>
    inTransaction(db, () => {
      if (findBatch(db, id).state !== 'sent') throw new UserError(`Batch ${id} is not out for labeling.`);
      markCancelled(db, id);
      noteChange(db);
    }),
  );
}

function batchToSend(db: Database, id: number | undefined): Batch {
  const batch = id === undefined ? allBatches(db).at(0) : findBatch(db, id);
  if (!batch) throw new UserError('There is no batch to export. Select one first.');
  if (batch.state === 'cancelled') throw new UserError(`Batch ${batch.id} was cancelled. Select a new one.`);
  if (batch.stale)
    throw new UserError('The pool or the labels have changed since this batch was selected. Select again.');
  return batch;
}

function findBatch(db: Database, id: number): Batch {
  const batch = allBatches(db).find((candidate) => candidate.id === id);
  if (!batch) throw new UserError(`There is no batch ${id}. "labelpick status" lists them.`);
  return batch;
}

function requireOutsideImages(db: Database, folder: string): void {
  const root = rootsInUse(db).find((candidate) => pathWithin(candidate.folder, folder) !== undefined);
  if (root)
    throw new UserError(
      `${folder} is in ${root.folder}, and labelpick never writes to image folders. Choose another.`,
    );
}
