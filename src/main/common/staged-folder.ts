import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { codeOf, UserError } from './errors';

/** What a file manager leaves in a folder that its user takes for empty. */
const CLUTTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** Fills a new or empty folder, all or nothing: `fill` writes to a hidden one, which is then moved in. */
export async function fillFolder(target: string, fill: (staging: string) => Promise<void>): Promise<void> {
  const exists = await existsEmpty(target);
  // A folder that exists may be a mount point or somebody's working directory, so it is not replaced.
  const staging = join(
    exists ? target : dirname(target),
    `.${basename(target)}-${randomBytes(4).toString('hex')}.partial`,
  );
  await mkdir(staging, { recursive: true });
  try {
    await fill(staging);
    if (!exists) await rename(staging, target);
    else for (const name of await readdir(staging)) await rename(join(staging, name), join(target, name));
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function existsEmpty(folder: string): Promise<boolean> {
  try {
    const names = await readdir(folder);
    if (names.every((name) => CLUTTER.includes(name) || /^\..*\.partial$/.test(name))) return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    if (codeOf(error) !== 'ENOTDIR') throw error;
    throw new UserError(`${folder} is a file, or lies inside one. Choose a new or empty folder.`);
  }
  throw new UserError(
    `${folder} is not empty, and labelpick overwrites nothing. Choose a new or empty folder.`,
  );
}
