import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

export const PROJECT_EXTENSION = '.labelpick';

/** Where what belongs to no project is kept: the model, the sample, the recent projects. */
export function homeFolder(): string {
  return process.env.LABELPICK_HOME || envPaths('labelpick', { suffix: '' }).data;
}

/** The way from `folder` down to `path`, with forward slashes: empty for itself, undefined if outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === '..' || isAbsolute(way) ? undefined : parts.join('/');
}

/** A path with its links resolved, as far as it exists. Only the native call mends its case, and resolves a mapped drive. */
export function realPathOfNew(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute
    ? absolute
    : join(realPathOfNew(dirname(absolute)), basename(absolute));
}

/** Of a path with forward slashes. */
export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** For each folder, as few of its last names as tell them all apart. */
export function sourceNames(folders: string[], length = 1): string[] {
  const parts = folders.map((folder) => folder.split(sep).filter(Boolean));
  const names = parts.map((own) => own.slice(-length).join('/'));
  const canGrow = parts.some((own) => own.length > length);
  return new Set(names).size < names.length && canGrow ? sourceNames(folders, length + 1) : names;
}
