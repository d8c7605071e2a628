import { existsSync, renameSync, rmSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf, UserError } from '../messages/errors';

/** What a file manager leaves in a folder that its user takes for empty. */
const CLUTTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];
const LONGEST_WAIT_MS = 30_000;

/** The last step of a filling. With no `names`, the hidden folder itself becomes the target. */
export interface Move {
  staging: string;
  target: string;
  names?: string[];
}

/** Whoever must know of the folder even if this process is killed. */
export interface Journal {
  /** Before anything can appear. */
  begin(move: Move): void;
  commit(): void;
  /** Nothing has appeared, or it has been taken out again. */
  abandon(): void;
}

/**
 * Fills a new or empty folder, all or nothing: `fill` writes to a hidden one, which is then moved in. If the
 * journal's commit then fails, it is taken out again.
 */
export async function fillFolder<Result>(
  target: string,
  fill: (staging: string) => Promise<Result>,
  journal?: Journal,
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
  const moved: string[] = [];
  try {
    const result = await fill(staging);
    const names = exists ? await readdir(staging) : undefined;
    journal?.begin({ staging, target, names });
    for (const name of names ?? ['']) {
      await renamePatiently(join(staging, name), join(target, name));
      moved.push(name);
    }
    journal?.commit();
    return result;
  } catch (error) {
    for (const name of moved) await renamePatiently(join(target, name), join(staging, name));
    journal?.abandon();
    throw error;
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * After a kill, finishes a move that had begun, or clears one away that had not. Says whether anything appeared.
 * The hidden folder tells, since the target may have been sent on by now.
 */
export function settleMove({ staging, target, names }: Move): boolean {
  if (!existsSync(staging)) return true;
  const left = names?.filter((name) => existsSync(join(staging, name))) ?? [];
  const hasBegun = left.length < (names?.length ?? 0);
  if (hasBegun) for (const name of left) renameSync(join(staging, name), join(target, name));
  rmSync(staging, { recursive: true, force: true });
  return hasBegun;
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
