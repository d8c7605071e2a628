import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { codeOf } from '../common/errors';
import { LIMITS } from '../common/limits';
import { PROJECT_EXTENSION } from '../common/paths';

/** An image file, or something that should have been one. `path` is relative, with forward slashes. */
export interface ScanEntry {
  path: string;
  problem?: string;
}

const READABLE = /^\.(jpe?g|jpe|jfif|png|webp|gif|tiff?|bmp|heic|heif|avif)$/i;
/** Images all the same, so they are listed as skipped rather than passed over like a README. */
const UNREADABLE = /^\.(arw|cr[23]|dcm|dng|exr|jp2|jxl|nef|orf|p[bgnp]m|psd|raf|rw2|svg|tga)$/i;
/** Hidden files, and what macOS, Windows and Synology leave beside images. */
const CLUTTER = /^(\..*|__MACOSX|\$RECYCLE\.BIN|System Volume Information|@eaDir|lost\+found)$/;

/** Walks a folder in the order of its names, through links, and around the subfolder `except`. */
export async function* scanFolder(root: string, except?: string): AsyncGenerator<ScanEntry> {
  async function* walk(prefix: string, ancestors: string[]): AsyncGenerator<ScanEntry> {
    const folder = await realpath(join(root, prefix));
    if (folder === except || ancestors.includes(folder)) return;
    if (ancestors.length > LIMITS.folderDepth) {
      yield { path: prefix, problem: `It is over ${LIMITS.folderDepth} folders deep. Move it up.` };
      return;
    }
    const entries = await readdir(folder, { withFileTypes: true });

    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isPassedOver(entry.name)) continue;
      const path = prefix + entry.name;
      const extension = extname(entry.name);
      try {
        const target: Pick<Dirent, 'isFile' | 'isDirectory'> = entry.isSymbolicLink()
          ? await stat(join(folder, entry.name))
          : entry;
        if (target.isDirectory()) yield* walk(`${path}/`, [...ancestors, folder]);
        else if (target.isFile() && READABLE.test(extension)) yield { path };
        else if (UNREADABLE.test(extension)) {
          yield { path, problem: `${extension} files cannot be read. Convert it to JPEG, PNG or TIFF.` };
        }
      } catch (error) {
        yield { path, problem: whyNotOpened(error) };
      }
    }
  }
  yield* walk('', []);
}

export function isImageName(path: string): boolean {
  return [READABLE, UNREADABLE].some((extensions) => extensions.test(extname(path)));
}

/** The real paths of the folders that a scan would reach through links. */
export async function linkedFolders(root: string): Promise<string[]> {
  const [reached, linked] = [new Set([root]), [] as string[]];
  // What cannot be read cannot be scanned either.
  for (const folder of reached) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (entry.isFile() || isPassedOver(entry.name)) continue;
      const path = join(folder, entry.name);
      const target = await realpath(path).catch(() => undefined);
      if (target === undefined || reached.has(target) || !(await stat(target)).isDirectory()) continue;
      reached.add(target);
      if (entry.isSymbolicLink()) linked.push(target);
    }
  }
  return linked;
}

function isPassedOver(name: string): boolean {
  return CLUTTER.test(name) || name.endsWith(PROJECT_EXTENSION);
}

export function whyNotOpened(error: unknown): string {
  const code = codeOf(error);
  if (code === 'EACCES' || code === 'EPERM') return 'Permission to read it was denied.';
  return code === 'ENOENT'
    ? 'It is gone, or is a link to something that is.'
    : `It could not be opened (${code}).`;
}
