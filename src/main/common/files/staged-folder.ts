import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf, UserError } from '../messages/errors';

/** What a file manager leaves in a folder that its user takes for empty. */
const CLUTTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];
const LONGEST_WAIT_MS = 30_000;

/**
 * Fills a new or empty folder, all or nothing: `fill` writes to a hidden one, which is then moved in. If `record`
 * then fails, it is taken out again.
 */
export async function fillFolder<Result>(
  target: string,
  fill: (staging: string) => Promise<Result>,
  record = (): void => {},
): Promise<Result> {
  const exists = await existsEmpty(target);
  // A folder that exists may be a mount point or somebody's working directory, so it is not replaced.
  const [parent, prefix] = [exists ? target : dirname(target), `.${basename(target)}-`];
  const staging = join(parent, `${prefix}${process.pid}.partial`);
  await mkdir(parent, { recursive: true });
  // What a killed process left.
  for (const name of await readdir(parent)) {
    const [, owner] = (name.startsWith(prefix) && /^(\d+)\.partial$/.exec(name.slice(prefix.length))) || [];
    if (owner && !isRunning(Number(owner))) await rm(join(parent, name), { recursive: true, force: true });
  }
  await mkdir(staging);
  const unwanted = [staging];
  try {
    const result = await fill(staging);
    for (const name of exists ? await readdir(staging) : ['']) {
      await renamePatiently(join(staging, name), join(target, name));
      unwanted.push(join(target, name));
    }
    record();
    unwanted.splice(1);
    return result;
  } finally {
    for (const path of unwanted) await rm(path, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** By their paths within the folder. None may be there already. */
export async function writeFiles(folder: string, files: Record<string, string | Buffer>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content, { flag: 'wx' });
  }
}

/** On Windows a virus scanner or an indexer holds new files for a while, and their folder cannot be renamed meanwhile. */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (let wait = 20; ; wait *= 2) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (wait > LONGEST_WAIT_MS || !['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
      await setTimeout(wait);
    }
  }
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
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
