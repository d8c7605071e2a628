// Of paths with forward slashes.
import { posix } from 'node:path';

/** The nearest first. Of a relative path, the last is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || foldersAbove(path).includes(folder);
}

/** Every folder that these files are in, however deep. */
export function foldersAround(paths: string[]): Set<string> {
  const nearest = new Set(paths.map((path) => posix.dirname(path)));
  return new Set([...nearest].flatMap((folder) => [folder, ...foldersAbove(folder)]));
}
