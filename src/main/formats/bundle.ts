import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { sum } from 'd3-array';
import { openPromise, type Entry } from 'yauzl';
import { firstLine, messageOf, UserError } from '../common/errors';
import { LIMITS } from '../common/limits';
import { pathWithin } from '../common/paths';
import { count } from '../common/words';
import { checkTextSize, decodeText, readText } from './text';

/** A zip archive, or the folder that it was unpacked to. */
export interface Bundle {
  /** Of its files, with forward slashes. */
  paths: string[];
  textOf(path: string): Promise<string>;
}

const isClutter = (path: string): boolean => /(^|\/)(\.|__MACOSX\/)/.test(path);

export async function folderBundle(folder: string): Promise<Bundle> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return {
    paths: entries
      .filter((entry) => !entry.isDirectory())
      .flatMap(({ parentPath, name }) => pathWithin(folder, join(parentPath, name)) ?? [])
      .filter((path) => !isClutter(path)),
    textOf: (path) => readText(join(folder, path)),
  };
}

/** Nothing is unpacked but the texts that are asked for. The reader holds each entry to the size that it claims. */
export async function withZip<Result>(
  file: string,
  use: (bundle: Bundle, unpackedBytes: number) => Promise<Result>,
): Promise<Result> {
  const damaged = (error: unknown): never => {
    throw new UserError(
      `${file} is damaged or incomplete (${firstLine(messageOf(error))}). Download it again.`,
    );
  };
  const zip = await openPromise(file, { autoClose: false }).catch(damaged);
  try {
    if (zip.entryCount > LIMITS.archiveEntries)
      throw new UserError(
        `${file} has more than ${count(LIMITS.archiveEntries, 'file')}. Export it without images.`,
      );
    const entries = new Map<string, Entry>();
    const list = async (): Promise<void> => {
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    };
    await list().catch(damaged);

    let unpacked = 0;
    async function textOf(path: string): Promise<string> {
      const entry = entries.get(path) as Entry;
      checkTextSize((unpacked += entry.uncompressedSize), file);
      return decodeText(await zip.openReadStreamPromise(entry).then(buffer).catch(damaged), path);
    }
    const paths = [...entries.keys()].filter((path) => !path.endsWith('/') && !isClutter(path));
    return await use(
      { paths, textOf },
      sum(entries.values(), ({ uncompressedSize }) => uncompressedSize),
    );
  } finally {
    zip.close();
  }
}
