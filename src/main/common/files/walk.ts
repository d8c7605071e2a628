import { existsSync, type Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../limits';
import { codeOf } from '../messages/errors';
import { isClutter } from './file-names';

/** A file, or something that could not be looked at. `path` is relative, with forward slashes. */
export interface FolderEntry {
  path: string;
  problem?: string;
}

const NOT_UTF8 =
  'Its name is in an old encoding, not UTF-8. Rename it, for example with "convmv -r -f latin1 -t utf8".';

/** Walks a folder in the order of its names, through links, and around the subfolders `except`. */
export async function* walkFolder(root: string, except: string[] = []): AsyncGenerator<FolderEntry> {
  async function* walk(prefix: string, ancestors: string[]): AsyncGenerator<FolderEntry> {
    const folder = await realpath(join(root, prefix));
    if (except.includes(folder) || ancestors.includes(folder)) return;
    if (ancestors.length > LIMITS.folderDepth) {
      yield { path: prefix, problem: `It is over ${LIMITS.folderDepth} folders deep. Move it up.` };
      return;
    }
    const entries = await readdir(folder, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isClutter(entry.name)) continue;
      const path = prefix + entry.name;
      // Node has replaced the bytes that it could not decode, so the name no longer leads to the file.
      if (entry.name.includes('\ufffd') && !existsSync(join(folder, entry.name))) {
        yield { path: entry.isDirectory() ? `${path}/` : path, problem: NOT_UTF8 };
        continue;
      }
      try {
        const target: Pick<Dirent, 'isFile' | 'isDirectory'> = entry.isSymbolicLink()
          ? await stat(join(folder, entry.name))
          : entry;
        if (target.isDirectory()) yield* walk(`${path}/`, [...ancestors, folder]);
        else if (target.isFile()) yield { path };
      } catch (error) {
        yield { path, problem: whyNotOpened(error) };
      }
    }
  }
  yield* walk('', []);
}

/** The real paths of the folders that a walk would reach through links. */
export async function linkedFolders(root: string): Promise<string[]> {
  const [reached, linked] = [new Set([root]), [] as string[]];
  // What cannot be read cannot be walked either.
  for (const folder of reached) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (entry.isFile() || isClutter(entry.name)) continue;
      const path = join(folder, entry.name);
      const target = await realpath(path).catch(() => undefined);
      if (target === undefined || reached.has(target) || !(await stat(target)).isDirectory()) continue;
      reached.add(target);
      if (entry.isSymbolicLink()) linked.push(target);
    }
  }
  return linked;
}

export function whyNotOpened(error: unknown): string {
  const code = codeOf(error);
  if (code === 'EACCES' || code === 'EPERM') return 'Permission to read it was denied.';
  return code === 'ENOENT'
    ? 'It is gone, or is a link to something that is.'
    : `It could not be opened (${code}).`;
}
