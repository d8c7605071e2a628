// How a file or folder of labels is read, and what comes of it.
import { z } from 'zod';
import { Skipped } from '../items/item';
import { ClassName } from '../values/fields';
import { Message } from '../values/message';

/** Those that spreadsheets and archives are still saved in, with what people call them. */
export const OLD_ENCODINGS = {
  'windows-1252': 'Western (Windows)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  ibm866: 'Cyrillic (DOS, zip)',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-874': 'Thai',
  'windows-1258': 'Vietnamese',
  shift_jis: 'Japanese',
  gbk: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  'euc-kr': 'Korean',
};

/** How to read a file, where it does not say. A column is given by its heading, or by its number from 1. */
export const ReadingChoices = z.object({
  pathColumn: z.string().trim().min(1).optional(),
  labelColumn: z.string().trim().min(1).optional(),
  encoding: z.string().trim().min(1).optional(),
  /** An image that a file of boxes lists with no mark has nothing in it. */
  unmarkedEmpty: z.boolean().optional(),
});

/** What the owner can say of a file's answers. */
export const AnswerChoices = z.object({
  /** Whose they are. Under a new name they are a second opinion, and otherwise a correction. */
  annotator: z.string().trim().min(1, { error: 'An annotator needs a name.' }).optional(),
  /** They take the place of the earlier answers. Without this or a name, they may change no label. */
  correct: z.boolean().optional(),
  /** What spellings mean, now and from now on: a class, or with null, a skip. To map one to itself is to add it. */
  map: z.array(z.object({ from: ClassName, to: ClassName.nullable() })).optional(),
});

/** It may be a slip, or say "cannot tell". Its answers count once it is mapped or added. */
export const HeldSpelling = z.object({
  spelling: z.string(),
  /** The class that it looks like. */
  like: z.string().nullable(),
  images: z.int(),
  /** Of the first of them. */
  paths: z.array(z.string()),
});

/** What was understood, to be shown before the labels are taken. */
export const Understanding = z.object({
  /** Its format, with the columns or the layout. */
  readAs: z.string(),
  /** By name, as the project would call them. */
  classes: z.array(z.object({ name: z.string(), images: z.int() })),
  held: z.array(HeldSpelling),
  /** The first of the entries that give no label, and how many there are. */
  leftOut: z.array(Skipped),
  leftOutCount: z.int(),
  /** What makes it look misread. */
  warnings: z.array(Message),
});

/** The top of a table, for choosing its columns. */
export const TablePreview = z.object({
  /** Each as `ReadingChoices` takes it. */
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  /** Those that would be used. Either is empty where that is unsure. */
  pathColumns: z.array(z.string()),
  labelColumns: z.array(z.string()),
});

export type AnswerChoices = z.infer<typeof AnswerChoices>;
export type HeldSpelling = z.infer<typeof HeldSpelling>;
export type ReadingChoices = z.infer<typeof ReadingChoices>;
export type Understanding = z.infer<typeof Understanding>;
export type TablePreview = z.infer<typeof TablePreview>;

export function hasChoices({ annotator, correct, map, ...request }: ReadingChoices & AnswerChoices): boolean {
  return [annotator, correct, map, ...Object.values(choicesAmong(request))].some(Boolean);
}

export function choicesAmong(request: ReadingChoices): ReadingChoices {
  return ReadingChoices.parse(request);
}
