import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileTypeFromFile } from 'file-type';
import { isClutter } from '../../common/files/file-names';
import { walkFolder } from '../../common/files/walk';
import { checkTextSize, LIMITS } from '../../common/limits';
import { readDocument, readSource, sourceAt, type Document, type FileSource } from './document';
import { withZip, type ZipEntry } from './zip';

/** A zip archive, or the folder that it was unpacked to. */
export interface Bundle {
  /** Of its files, with forward slashes. */
  paths: string[];
  read: (path: string) => Promise<Document>;
  /** For a file that is to be read through a sieve. */
  sourceOf: (path: string) => Promise<FileSource>;
  /** Unless it is an archive. */
  folder?: string;
}

export async function isBundle(location: string): Promise<boolean> {
  return (await stat(location)).isDirectory() || (await fileTypeFromFile(location))?.ext === 'zip';
}

/** `encoding` is that of its files, and of an archive's names. */
export async function withBundle<Result>(
  location: string,
  use: (bundle: Bundle) => Promise<Result>,
  encoding?: string,
): Promise<Result> {
  if (!(await stat(location)).isDirectory())
    return withZip({ file: location, encoding }, (entries) => use(bundleOf(entries, location, encoding)));
  const paths: string[] = [];
  for await (const { path, problem } of walkFolder(location)) if (!problem) paths.push(path);
  return use({
    paths,
    folder: location,
    read: async (path) => ({ ...(await readDocument(join(location, path), encoding)), path }),
    sourceOf: (path) => sourceAt(join(location, path), encoding),
  });
}

function bundleOf(entries: ZipEntry[], file: string, encoding?: string): Bundle {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const unpacked = new Set<string>();
  let total = 0;
  function sourceOf(path: string): Promise<FileSource> {
    const { size, unpack, stream } = byPath.get(path) as ZipEntry;
    if (!unpacked.has(path)) checkTextSize((total += size), file, LIMITS.fileBytes);
    unpacked.add(path);
    return Promise.resolve({ name: `${path} in ${file}`, bytes: size, encoding, read: unpack, stream });
  }
  return {
    paths: [...byPath.keys()].filter((path) => !path.endsWith('/') && !path.split('/').some(isClutter)),
    read: async (path) => ({ ...(await readSource(await sourceOf(path))), path }),
    sourceOf,
  };
}
