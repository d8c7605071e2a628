import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** docs/benchmarks.md says what it holds. */
export const DATA = resolve(process.env.LABELPICK_DATA ?? '../shared/data');

/** Where Debian's dataset-fashion-mnist puts it. */
export const FASHION = process.env.LABELPICK_FASHION ?? '/usr/share/datasets/fashion-mnist';

/** For what is slow to make and safe to delete. */
export function cacheFolder(name: string): string {
  const folder = join(envPaths('labelpick-bench', { suffix: '' }).cache, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Removed when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'labelpick-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
