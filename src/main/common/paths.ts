import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

export const PROJECT_EXTENSION = '.labelpick';

/** Where recent projects and the unpacked sample are kept. */
export function homeFolder(): string {
  return process.env.LABELPICK_HOME || envPaths('labelpick', { suffix: '' }).data;
}

/** A file of this package, whether the code runs from its source or from the build. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('labelpick/package.json')), path);
}

/** The way from `folder` down to `path`, with forward slashes: empty for itself, undefined if outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === '..' || isAbsolute(way) ? undefined : parts.join('/');
}

/** A path with its links resolved, as far as it exists. */
export function realPathOfNew(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute
    ? absolute
    : join(realPathOfNew(dirname(absolute)), basename(absolute));
}
