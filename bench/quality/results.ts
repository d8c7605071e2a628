import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { keyOf } from '../../src/main/common/digest';
import { cacheFolder } from '../support/places';

/** The first part names a folder: a strategy, or a study. */
export type Key = [string, ...unknown[]];

const fileOf = ([folder, ...rest]: Key): string =>
  join(cacheFolder('quality'), folder, `${keyOf(rest)}.json`);

export function recall<Result>(key: Key): Result | undefined {
  return existsSync(fileOf(key)) ? (JSON.parse(readFileSync(fileOf(key), 'utf8')) as Result) : undefined;
}

/** Each result is a file, so a stopped benchmark goes on where it was. */
export async function remember<Result>(key: Key, compute: () => Promise<Result>): Promise<Result> {
  const known = recall<Result>(key);
  if (known) return known;
  const result = await compute();
  mkdirSync(dirname(fileOf(key)), { recursive: true });
  writeFileSync(fileOf(key), JSON.stringify(result), { fsync: false });
  return result;
}

export function forget(name: string): void {
  const folder = cacheFolder('quality');
  if (readdirSync(folder).includes(name)) rmSync(join(folder, name), { recursive: true });
}
