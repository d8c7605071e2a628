// Where this copy of labelpick keeps its own files. packaging/ lays out the desktop package.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file of this package, whether the code runs from its source or from the build. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('labelpick/package.json')), path);
}

/** Undefined if npm left that optional dependency out. */
export function dependencyFolder(name: string): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  } catch {
    return undefined;
  }
}

/** What a desktop package carries, and an install by npm has to get: Node, and the model. */
export function carriedFile(path: string): string {
  return packageFile(join('../carried', path));
}

/** Such a package is read-only, and the machine may have no compiler. */
export function isDesktopPackage(): boolean {
  return existsSync(carriedFile('.'));
}
