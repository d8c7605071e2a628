import type { ReadingChoices } from '../domain/reading';

/** What one person said of one image. */
export interface Answer {
  /** How the file names the image, and then its export key if that stands apart. */
  names: string[];
  /** None for a skip. Several if the tool let the annotator choose several. */
  classes: string[];
  annotator?: string;
  /** The owner has rejected it in the vendor's tool. It has no classes. */
  isRejected?: true;
  /** It is a model's label in one of our own exports. It has no classes. */
  isByModel?: true;
  /** A looser name, for when the first matches no image. */
  fallback?: string;
  /** It is what the image's folder says, and no row of a file. */
  isByFolder?: true;
}

export interface Answers {
  /** For people, such as "Label Studio JSON". */
  format: string;
  answers: Answer[];
  /** How it was read, if its format leaves that open: the columns, the encoding or the level of folders. */
  details?: string[];
  /** Where it could have been read otherwise. */
  warnings?: string[];
}

/** What helps to read a file of labels. */
export interface Hints extends ReadingChoices {
  /** The project's. */
  classes?: string[];
}

/** The strings among some values, without the empty ones. */
export function textsAmong(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value !== '');
}
