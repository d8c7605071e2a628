import type { Label } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';
import { pathCell, toCsv } from '../tables/csv';
import { SOURCE_HEADING } from '../tables/headings';

export type Split = 'train' | 'val' | 'test';

export interface DatasetImage {
  /** The item's. */
  id: number;
  split: Split;
  label: Label;
  authority: Authority;
  /** Within the pool, or a label folder. */
  path: string;
  /** Within the dataset. Empty for a row of features. */
  file: string;
  width: number;
  height: number;
}

/** Its place in the list is its number in YOLO's files. */
export interface DatasetClass {
  name: string;
  cocoId?: number;
}

/** By their extensions, the kinds of file that every trainer opens. */
export const COMMON_IMAGES = ['jpg', 'png', 'tif', 'bmp', 'webp'];

export interface DatasetFormat {
  /** The kinds of file that its trainers open, and whether their images must be stored upright. */
  trainer: { opens: string[]; needsUpright: boolean };
  /** How its files number the classes, if they do. */
  numbers?: 'yolo' | 'coco';
  /** Its trainers do not run without a split to validate on. */
  needsValidation?: boolean;
  /** What it cannot hold of these labels, in sentences. */
  losses?: (images: DatasetImage[]) => string[];
  /** Gives what names an image's folder. */
  folders(classes: DatasetClass[]): (image: Omit<DatasetImage, 'file'>) => string;
  /** The files beside the images, by their paths. */
  documents(images: DatasetImage[], classes: DatasetClass[]): Record<string, string>;
  /** Those that are too large to make all at once. */
  pictures?: (
    images: DatasetImage[],
    classes: DatasetClass[],
  ) => AsyncIterable<[path: string, bytes: Buffer]>;
}

export const FOR_DETECTORS: Pick<DatasetFormat, 'trainer' | 'folders'> = {
  trainer: { opens: COMMON_IMAGES, needsUpright: true },
  folders: () => (image) => `images/${image.split}`,
};

/** Where each image came from, for a format that has no place for that. */
export function pathsTable(images: DatasetImage[]): string {
  return toCsv(
    ['file', 'split', 'path', SOURCE_HEADING],
    images.map(({ file, split, path, authority }) => [file, split, pathCell(path), authority]),
  );
}
