// Every path that the user gives to write to passes through here.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isImageName } from '../../common/files/file-names';
import { pathWithin, realPathOfNew } from '../../common/files/paths';
import { linkedFolders } from '../../common/files/walk';
import { UserError } from '../../common/messages/errors';
import { namesFileOf } from '../../formats/feature-files/npy';
import { extractorOf } from '../../sources/features/extractor-choice';
import { allBatches } from '../../store/batches';
import type { Database } from '../../store/database';
import { allDeliveries } from '../../store/deliveries';
import { labelFiles } from '../../store/label-sources';
import { metadataTables } from '../../store/metadata';
import { isProjectFile } from '../../store/project';
import { foldersInUse } from '../../store/sources';

/** The real path of a folder to export to. A scan must not come upon it. */
export async function folderToWrite(db: Database, out: string): Promise<string> {
  const folder = realPathOfNew(out);
  for (const source of foldersInUse(db)) {
    // A scan follows links, so what they lead to is part of the source.
    for (const part of [source, ...(await linkedFolders(source))]) {
      if (pathWithin(part, folder) === undefined) continue;
      const where = part === source ? part : `${part}, which a link in ${source} leads to`;
      throw new UserError(
        `${folder} is in ${where}, and labelpick never writes to image folders. Choose another.`,
      );
    }
  }
  return folder;
}

/** The real path of a table to write. It may take the place of an older one, but of nothing that a project rests on. */
export function fileToWrite(db: Database, out: string): string {
  const file = realPathOfNew(out);
  const refuse = (why: string): never => {
    throw new UserError(`${file} ${why}. Choose another name.`);
  };
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${file} is a folder. Give a file's name.`);
  if (isProjectFile(file)) refuse('is part of a project, and would be overwritten');
  if (isImageName(out) || isImageName(file))
    refuse('is named like an image, and labelpick never writes over images');
  for (const [what, inputs] of Object.entries(inputsOf(db)))
    if (inputs.some((input) => realPathOfNew(input) === file))
      refuse(`holds this project's ${what}, and would be overwritten`);
  return file;
}

function inputsOf(db: Database): Record<string, string[]> {
  const extractor = extractorOf(db);
  const features = extractor && 'file' in extractor ? extractor.file : undefined;
  return {
    labels: [
      ...labelFiles(db).flatMap(({ location }) => [location, join(location, '../labels.json')]),
      ...allDeliveries(db).map(({ file }) => file),
    ],
    metadata: metadataTables(db).map(({ location }) => location),
    prices: allBatches(db).flatMap(({ pricing }) => (pricing?.kind === 'table' ? pricing.file : [])),
    features: features === undefined ? [] : [features, namesFileOf(features)],
  };
}
