import { pathCell, toCsv } from './csv';

export interface PackedImage {
  rank: number;
  key: string;
  /** Within the package. */
  file: string;
  /** Within the pool. */
  path: string;
}

/** The files that go beside `images/`, by name. With its labels filled in, the sheet is a label table. */
export function folderPackage(images: PackedImage[]): Record<string, string> {
  const rows = images.map(({ rank, key, file, path }) => [rank, file, key, pathCell(path), '']);
  return { 'batch.csv': toCsv(['rank', 'file', 'key', 'path', 'label'], rows) };
}
