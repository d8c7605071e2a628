import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { openPromise, type Entry } from 'yauzl';
import { firstLine, messageOf, UserError } from '../common/errors';
import { pathWithin } from '../common/paths';
import { size } from '../common/words';
import { decodeText } from './text';

/** A zip archive, or the folder that it was unpacked to. */
export interface Bundle {
  /** Of its files, with forward slashes. */
  paths: string[];
  textOf(path: string): Promise<string>;
}

const LARGEST_TEXT_BYTES = 256e6;
const isClutter = (path: string): boolean => /(^|\/)(\.|__MACOSX\/)/.test(path);

export async function folderBundle(folder: string): Promise<Bundle> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return {
    paths: entries
      .filter((entry) => !entry.isDirectory())
      .flatMap(({ parentPath, name }) => pathWithin(folder, join(parentPath, name)) ?? [])
      .filter((path) => !isClutter(path)),
    textOf: async (path) => decodeText(await readFile(join(folder, path)), path),
  };
}

/** Nothing is unpacked but the texts that are asked for. */
export async function withZip<Result>(
  file: string,
  use: (bundle: Bundle) => Promise<Result>,
): Promise<Result> {
  const damaged = (error: unknown): never => {
    throw new UserError(
      `${file} is damaged or incomplete (${firstLine(messageOf(error))}). Download it again.`,
    );
  };
  const zip = await openPromise(file, { autoClose: false }).catch(damaged);
  try {
    const entries = new Map<string, Entry>();
    const list = async (): Promise<void> => {
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    };
    await list().catch(damaged);
    return await use({
      paths: [...entries.keys()].filter((path) => !path.endsWith('/') && !isClutter(path)),
      async textOf(path) {
        const entry = entries.get(path) as Entry;
        if (entry.uncompressedSize > LARGEST_TEXT_BYTES)
          throw new UserError(
            `${path} in ${file} is over ${size(LARGEST_TEXT_BYTES)}. Export the labels in parts.`,
          );
        return decodeText(await zip.openReadStreamPromise(entry).then(buffer).catch(damaged), path);
      },
    });
  } finally {
    zip.close();
  }
}
