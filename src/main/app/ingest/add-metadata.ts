import { existsSync } from 'node:fs';
import { keyOf } from '../../common/digest';
import { fileFingerprint } from '../../common/files/file-fingerprint';
import { UserError } from '../../common/messages/errors';
import { firstOf } from '../../common/messages/words';
import { locate } from '../../sources/locate';
import { itemsElsewhere } from '../../store/catalogue';
import { type Database, inTransaction } from '../../store/database';
import { metadataTables, inputsOfTable, saveMetadataTable, deleteMetadataTable } from '../../store/metadata';
import type { Project } from '../../store/project';
import { stateOfSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { growHeldOut } from '../draft/hold-out';
import { pathAmong } from './pool-change';
import { metadataCheck, metadataJoining } from './routines';

/** Raise it when a table's cells come to be read otherwise, so that the next scan joins saved tables again. */
const READING_VERSION = 2;

/** A slip in the table should not show only after an hour's scan. */
export async function checkMetadata(path: string, job: Job): Promise<string> {
  const { location, isFolder } = await locate(path, 'metadata');
  if (isFolder) throw new UserError(`${location} is a folder. Give a table with a column of file names.`);
  await job.run(metadataCheck, location);
  return location;
}

/** Joins these tables, and the project's own again if they or the items have changed. One whose file is gone stays as it is. */
export async function joinMetadata({ db, folder }: Project, given: string[], job: Job): Promise<void> {
  const own = metadataTables(db).flatMap(({ location }) => (existsSync(location) ? location : []));
  for (const location of new Set([...own, ...given])) {
    const file = fileFingerprint(location);
    const inputs = keyOf(
      READING_VERSION,
      file,
      stateOfSources(db),
      itemsElsewhere(db).map(({ id }) => id),
    );
    if (inputs === inputsOfTable(db, location)) continue;
    const { report, columns } = await job.run(metadataJoining, { project: folder, location });
    if (report.images === 0 && given.includes(location))
      throw new UserError(
        `No row of ${location} names an image.${firstOf(report.unused) || ' It has no rows.'}`,
      );
    inTransaction(db, () => saveMetadataTable(db, { file, inputs, report, columns }));
  }
  inTransaction(db, () => growHeldOut(db));
}

export function removeMetadataTables(db: Database, paths: string[]): void {
  const known = metadataTables(db).map(({ location }) => location);
  inTransaction(db, () => {
    for (const path of paths) deleteMetadataTable(db, pathAmong(known, path, 'a table of this project'));
  });
}
