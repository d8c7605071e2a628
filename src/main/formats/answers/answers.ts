import type { LabeledObject } from '../../domain/labels/box';
import type { ReadingChoices } from '../../domain/labels/reading';
import type { TaskName, TaskTraits } from '../../domain/labels/task';

/** Boxes as a file has them, before they are laid on the image. */
export interface Drawing<Drawn = LabeledObject> {
  objects: Drawn[];
  /** Of the image's sides, or of `size` if the file gives one. */
  unit: 'shares' | 'pixels';
  /** The image's, as the file states it. */
  size?: { width: number; height: number };
  /** Which way up the format sees an image with an EXIF turn. Where that depends on the tool, only `size` can tell. */
  frame: 'upright' | 'stored' | 'unsaid';
  /** The image's own EXIF orientation, once it has been looked up. */
  orientation?: number;
}

/** What one person said of one image. */
export interface Answer {
  /** How the file names the image, and then its export key if that stands apart. */
  names: string[];
  /** None for a skip. Several if the tool let the annotator choose several. */
  classes: string[];
  /** With no boxes, there is nothing in the image, if anyone has looked. */
  drawing?: Drawing;
  /** Someone has said that no tag fits, or that there is nothing to draw. */
  isNothing?: true;
  /** Someone has said that they cannot tell. */
  isSkip?: true;
  /** Its marks were put there before the annotator came, and are as they were. */
  isUntouched?: true;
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
  /** What its labels are, where the file itself leaves no doubt. */
  task?: TaskName;
  /**
   * It lists every image that was ordered, reached or not. In a `sheet` and in a `tool`, a blank may be a skip. With
   * `marks`, there is one for all that an annotator can say, so a blank says nothing.
   */
  listsAll?: 'sheet' | 'tool' | 'marks';
}

export function givesLabel({ classes, drawing, isNothing }: Answer): boolean {
  return classes.length > 0 || drawing !== undefined || isNothing === true;
}

export function isBlank(answer: Answer): boolean {
  return !givesLabel(answer) && !answer.isRejected && !answer.isSkip;
}

/** What helps to read a file of labels. */
export interface Hints extends ReadingChoices {
  /** The project's. */
  classes?: string[];
  /** The project's, unless the labels may still decide it. */
  task?: TaskTraits;
}

/** The strings among some values, without the empty ones. */
export function textsAmong(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value !== '');
}
