import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheFolder, DATA } from './places';

export const TRASHNET = ['photos/trashnet.tar.gz', 'trashnet'] as const;

/** The folder that an archive of the data folder is unpacked in, once. */
export function unpacked(archive: string): string {
  const folder = join(cacheFolder('data'), basename(archive));
  if (!existsSync(folder)) {
    mkdirSync(`${folder}.partial`, { recursive: true });
    execFileSync('tar', ['xzf', join(DATA, archive), '-C', `${folder}.partial`]);
    renameSync(`${folder}.partial`, folder);
  }
  return folder;
}

/** The images in the class folders under `top`. */
export function imagesInArchive(archive: string, top: string): { id: string; label: number; file: string }[] {
  const folder = unpacked(archive);
  const list = (...path: string[]): string[] => readdirSync(join(folder, top, ...path)).sort();
  return list().flatMap((name, label) =>
    list(name).map((file) => ({ id: join(top, name, file), label, file: join(folder, top, name, file) })),
  );
}

export function trashnetFiles(): string[] {
  return imagesInArchive(...TRASHNET).map(({ file }) => file);
}
