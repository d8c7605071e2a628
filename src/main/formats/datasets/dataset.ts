import type { Label } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';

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
  /** It cannot mark a crowd, which would teach one box around many objects, so it leaves those out. */
  lacksCrowds?: boolean;
  /** Gives what names an image's folder. */
  folders(classes: DatasetClass[]): (image: Omit<DatasetImage, 'file'>) => string;
  /** The files beside the images, by their paths. */
  documents(images: DatasetImage[], classes: DatasetClass[]): Record<string, string>;
}

export const FOR_DETECTORS: Pick<DatasetFormat, 'trainer' | 'folders'> = {
  trainer: { opens: COMMON_IMAGES, needsUpright: true },
  folders: () => (image) => `images/${image.split}`,
};
