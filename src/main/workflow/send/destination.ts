import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../common/errors';
import { pathWithin, realPathOfNew } from '../../common/paths';
import type { Database } from '../../store/database';
import { rootsInUse } from '../../store/roots';

/** The real path of a folder to export to. */
export function destination(db: Database, out: string): string {
  const folder = realPathOfNew(out);
  const root = rootsInUse(db).find((candidate) => pathWithin(candidate.folder, folder) !== undefined);
  if (root)
    throw new UserError(
      `${folder} is in ${root.folder}, and labelpick never writes to image folders. Choose another.`,
    );
  return folder;
}

export async function writeDocuments(folder: string, documents: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(documents)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text, { flag: 'wx' });
  }
}
