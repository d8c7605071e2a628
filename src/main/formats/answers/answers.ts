import type { Work } from '../../common/control/work';
import type { Skipped } from '../../domain/items/item';
import type { Timing } from '../../domain/labeling/timing';
import { classesOf, type Label } from '../../domain/labels/label';
import type { ReadingChoices } from '../../domain/labels/reading';
import type { Message } from '../../domain/values/message';
import type { Canvas } from '../boxes/place';
import type { CellParser } from '../label-tables/tag-lists';
import type { TaskSetUps } from '../vendors/vendor';
import type { YoloSettings } from '../yolo/settings';

/** What one person said of one image. */
export interface Answer {
  /** How the file names the image, and then its export key if that stands apart. */
  names: string[];
  /** All that is marked, whatever the task. It is empty if someone has said "nothing here". A blank or a skip has none. */
  label?: Label;
  /** What its objects are drawn on. With no label, a file of boxes lists the image and marks nothing on it. */
  canvas?: Canvas;
  /** Someone has said that they cannot tell. */
  isSkip?: true;
  /** Its marks were put there before the annotator came, and are as they were. */
  isUntouched?: boolean;
  annotator?: string;
  /** With `at`, when it was given. Otherwise the file is in the order of the work. */
  timing?: Timing & { at?: string };
  /** It is a model's label in one of our own exports, which is left out. */
  isByModel?: true;
  /** A looser name, for when the first matches no image. */
  fallback?: string;
  /** The frame of a clip that it is about, if no image has its name. */
  frame?: string;
  /** It is what the image's folder says, and no row of a file. */
  isByFolder?: true;
  /** Why some of its marks could not be read. Its image then gets no label from the file, whatever else is said of it. */
  unread?: string;
  /** What its format calls "nothing here", for a task that has only classes. */
  classOfNothing?: string;
  /** Only its shapes are unread, so its tags still count for a task that has no use for shapes. */
  areTagsWhole?: boolean;
}

export interface Answers {
  /** For people, such as "Label Studio JSON". */
  format: string;
  answers: Answer[];
  /** The files, columns and the like that were not used, each with why not. */
  unused?: { what: string; reason: string }[];
  /** How it was read, if its format leaves that open: the columns, the encoding or the level of folders. */
  details?: string[];
  /** Where it could have been read otherwise. */
  warnings?: Message[];
  /** Its cells are surely lists, however few have several parts. */
  hasLists?: boolean;
  /** Its labels are pictures of classes. */
  areMaskImages?: boolean;
  /**
   * It lists every image that was ordered, reached or not. In a `sheet` and in a `tool`, a blank may be a skip. With
   * `marks`, there is one for all that an annotator can say, so a blank says nothing.
   */
  listsAll?: 'sheet' | 'tool' | 'marks';
}

/** What some of a bundle's files say. */
export interface BundleAnswers extends Answers {
  /** Their paths. */
  files: string[];
  /** What the format makes of the `bare` images, which have no file. It `mayLabel` only some of them. */
  complete?: (bare: string[], mayLabel: (image: string) => boolean) => Pick<Answers, 'answers' | 'warnings'>;
}

/** What helps to read a file of labels. */
export interface Hints extends ReadingChoices {
  /** The project's. */
  classes?: string[];
  /** The settings that the user has given for a YOLO dataset. */
  yolo?: YoloSettings;
  /** The images that a folder of labels brings. Those of the pool may be waiting for a label. */
  ownImages?: string[];
  /** Only the task is wanted, which a few of its files show. */
  isGlance?: boolean;
  stage?: Work['stage'];
  /** The project's, unless the labels may still decide it. */
  task?: { formats: TaskReading & TaskSetUps; narrow(label: Label): Label[] };
}

/** What a task has to say on how files are read. */
export interface TaskReading {
  /** Whether a project that has no task yet should get this one, and not the first. */
  isShownBy?(read: Answers): boolean;
  /** What an answer's marks mean, some of which may stand for "nothing here". */
  labelIn(answer: Answer, hints: Hints): Label | undefined;
  /** Why a label of the right kind is still of no use, if it is not. */
  unreadIn?(label: Label): string | undefined;
  /** `cells` are a column's, each once. */
  cellParser(cells: string[], known: string[]): CellParser;
  /** Whether columns of flags, with several set in a row, are a table's labels, though these `others` could be. */
  prefersFlags(others: number[]): boolean;
}

export const NOTHING: Label = { tags: [], objects: [] };

/** With no tags there is no label. */
export function tagged(tags: string[]): Label | undefined {
  return tags.length > 0 ? { ...NOTHING, tags } : undefined;
}

/** With no objects there is no label. */
export function drawn(objects: Label['objects'], canvas: Canvas): Pick<Answer, 'label' | 'canvas'> {
  return objects.length > 0 ? { label: { ...NOTHING, objects }, canvas } : { canvas };
}

export function tagsOf({ label }: Answer): string[] {
  return label?.tags ?? [];
}

export function isListed({ label, canvas, unread }: Answer): boolean {
  return Boolean(label ?? canvas ?? unread);
}

export function isBlank({ label, isSkip, unread }: Answer): boolean {
  return !label && !isSkip && !unread;
}

/** What a reader could not read or did not use, for the list of what is left out. */
export function leftOutOf(
  entries: Pick<Answer, 'names' | 'unread'>[],
  unused: Answers['unused'] = [],
): Skipped[] {
  return [
    ...entries.flatMap(({ names, unread }) => (unread ? { path: names.at(0) ?? '', reason: unread } : [])),
    ...unused.map(({ what, reason }) => ({ path: what, reason })),
  ];
}

/** Saved projects know a file again by a hash of this, so its fields and their order must stay. */
export function fingerprinted(answer: Answer): object {
  const { names, label, canvas, annotator, fallback, isByFolder, isSkip, unread } = answer;
  const isNothing = (label && classesOf(label).length === 0) || undefined;
  const drawing = canvas && { ...canvas, objects: label?.objects };
  const isUnread = unread ? true : undefined;
  return {
    names,
    classes: tagsOf(answer),
    annotator,
    fallback,
    isByFolder,
    isSkip,
    isNothing,
    drawing,
    isUnread,
  };
}

/** The strings among some values, without the empty ones. */
export function textsAmong(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value !== '');
}
