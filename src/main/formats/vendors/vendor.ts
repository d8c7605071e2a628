import type { Label } from '../../domain/labels/label';
import type { TaskTraits } from '../../domain/labels/task';
import type { Markup } from '../reports/markup';

/** One package, as it lies in its folder. */
export interface Package {
  /** In the order of labeling. `file` is within the folder, and `guess` is a pre-label. */
  images: { file: string; key: string; width: number; height: number; guess?: Label }[];
  task: TaskTraits;
  classes: string[];
  /** Where the folder will be online, ending in a slash. */
  address: string | undefined;
}

export interface Vendor {
  title: string;
  /** It can do without a list of classes, and without images. */
  isPlain?: boolean;
  /** It has a place for pre-labels. */
  takesGuesses?: (task: TaskTraits) => boolean;
  /** It cannot be set up for tags or boxes. */
  needsOneClass?: boolean;
  limits?: Partial<Record<'classes' | 'classLength' | 'images' | 'pixels' | 'bytes', number>>;
  /** For a tool that can fetch its images. With a `placeholder`, it must. */
  address?: { schemes: string[]; placeholder?: string };
  /** The files beside `images/`, by name. */
  documents(order: Package): Record<string, string>;
  /** How to import it, and what to send back. */
  steps(order: Package): Markup[];
}

export function hasGuesses({ images }: Package): boolean {
  return images.some(({ guess }) => guess !== undefined);
}

export function isPackagedExample(path: string): boolean {
  return /(^|\/)examples\/\d+\.\w+$/.test(path);
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
