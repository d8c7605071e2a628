import { readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { keyOf } from '../../common/digest';
import { LIMITS } from '../../common/limits';
import { codeOf, UserError } from '../../common/messages/errors';
import { readFeatureCsv } from './csv';
import { namesFileOf, readNpy } from './npy';
import { checkWidth, type FeaturePiece } from './piece';

const READABLE = /\.(npy|parquet|csv|tsv)$/i;

async function readerFor(file: string): Promise<(file: string) => AsyncGenerator<FeaturePiece>> {
  if (/\.npy$/i.test(file)) return readNpy;
  return /\.parquet$/i.test(file) ? (await import('./parquet')).readParquet : readFeatureCsv;
}

/** The file itself, or the parts in a folder as Spark and Ray write one. */
export async function featureFilesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new UserError(
      `${path} does not exist, so the features cannot be read. Check the name, and that its disk is connected.`,
    );
  });
  // Names that start so are a cluster's bookkeeping, such as _SUCCESS and _temporary.
  const isPart = (name: string): boolean => !name.split(sep).some((part) => /^[._]/.test(part));
  const files = found.isDirectory()
    ? (await readdir(path, { recursive: true }))
        .filter(isPart)
        .sort()
        .map((name) => join(path, name))
    : [path];
  const readable = files.filter((file) => READABLE.test(file));
  if (readable.length === 0)
    throw new UserError(
      `${path} is not a model or features. Give a .onnx, .npy, .parquet or .csv file, or a folder of the last three.`,
    );
  return readable;
}

/** It changes when one of the files is written. */
export async function fingerprintOf(files: string[]): Promise<string> {
  const all = files.flatMap((file) => (/\.npy$/i.test(file) ? [file, namesFileOf(file)] : [file]));
  const stamps = all.map((file) =>
    stat(file).then(
      ({ size, mtimeMs }) => [size, mtimeMs],
      () => null,
    ),
  );
  return keyOf(await Promise.all(stamps));
}

/** Every row has a name and as many finite numbers as the others. */
export async function* readFeatures(path: string): AsyncGenerator<FeaturePiece> {
  const files = await featureFilesAt(path);
  let columns: number | undefined;
  for (const file of files) {
    const read = await readerFor(file);
    for await (const piece of read(file)) {
      const { names, features } = piece;
      columns ??= features.columns;
      checkWidth(`"${names[0]}" in ${file}`, features.columns, columns);
      if (names.includes('')) throw new UserError(`A row of ${file} has no name. Name it, or remove it.`);
      const flaw = firstUnusable(features.data);
      if (flaw >= 0) {
        const value = features.data[flaw];
        const fault = Number.isFinite(value)
          ? `is ${value.toExponential(1)}, too large to compute with. It may stand for a missing value`
          : 'is missing, or not a finite number';
        throw new UserError(
          `Feature ${(flaw % columns) + 1} of "${names[Math.floor(flaw / columns)]}" in ${file} ${fault}. Mend or remove that row.`,
        );
      }
      yield files.length > 1 ? { names, features } : piece;
    }
  }
  if (!columns) throw new UserError(`${path} has no rows of features.`);
}

function firstUnusable(values: Float32Array): number {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) <= LIMITS.featureValue)) return i;
  return -1;
}
