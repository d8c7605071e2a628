// A dataset as Hugging Face's `datasets` loads it.
import { groups } from 'd3-array';
import type { Authority } from '../domain/label';
import { pathCell, toCsv } from './csv';
import { SOURCE_HEADING } from './label-headers';

export interface DatasetImage {
  split: 'train' | 'test';
  class: string;
  authority: Authority;
  /** Within the pool, or a label folder. */
  path: string;
  /** Within the dataset. Empty for a row of features. */
  file: string;
}

const PORTABLE = /^[\p{L}\p{N}](?:[\p{L}\p{N} ,_+-]{0,60}[\p{L}\p{N}])?$/u;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
/** A folder with one of these words in it would be taken for a split. */
const SPLIT_WORD = /(^|[-._ \d])(train(ing)?|test(ing)?|eval(uation)?|val(id(ation)?)?|dev)([-._ \d]|$)/i;
const STAND_IN = /^class-\d+$/i;

/** A folder for each class: its own name, wherever every system can keep that. */
export function classFolders(classes: string[]): Map<string, string> {
  const spellings = new Map(groups(classes, (name) => name.toLowerCase()));
  const isSafe = (name: string): boolean =>
    PORTABLE.test(name) &&
    ![RESERVED_ON_WINDOWS, SPLIT_WORD, STAND_IN].some((pattern) => pattern.test(name)) &&
    spellings.get(name.toLowerCase())?.length === 1;
  return new Map(classes.map((name, place) => [name, isSafe(name) ? name : `class-${place + 1}`]));
}

/** Where folders cannot carry the labels, a metadata file in each split does. */
export function datasetDocuments(
  images: DatasetImage[],
  folders: Map<string, string>,
): Record<string, string> {
  // Without a model's labels it has just the first release's columns, which scripts may count on.
  const hasModelLabels = images.some(({ authority }) => authority === 'model');
  const source = (cell: string): string[] => (hasModelLabels ? [cell] : []);
  const rows = images.map(({ file, split, path, class: name, authority }) => [
    file,
    split,
    pathCell(path),
    name,
    ...source(authority),
  ]);
  const needsMetadata = folders.size < 2 || [...folders].some(([name, folder]) => name !== folder);
  const splits = needsMetadata
    ? groups(
        images.filter(({ file }) => file),
        ({ split }) => split,
      )
    : [];
  const lineOf = ({ file, split, class: label }: DatasetImage): string =>
    `${JSON.stringify({ file_name: file.slice(split.length + 1), label })}\n`;
  return {
    'labels.csv': toCsv(['file', 'split', 'path', 'label', ...source(SOURCE_HEADING)], rows),
    ...Object.fromEntries(
      splits.map(([split, members]) => [`${split}/metadata.jsonl`, members.map(lineOf).join('')]),
    ),
  };
}
