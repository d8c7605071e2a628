// A dataset as Hugging Face's `datasets` loads it.
import { groups } from 'd3-array';
import { cellOfTags } from '../label-tables/tag-lists';
import { pathCell, toCsv } from '../tables/csv';
import { SOURCE_HEADING } from '../tables/headings';
import { COMMON_IMAGES, type DatasetFormat, type DatasetImage } from './dataset';

const DATASETS = { opens: [...COMMON_IMAGES, 'gif', 'pbm', 'pgm', 'ppm'], needsUpright: false };
const PORTABLE = /^[\p{L}\p{N}](?:[\p{L}\p{N} ,_+-]{0,60}[\p{L}\p{N}])?$/u;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
/** A folder with one of these words in it would be taken for a split. */
const SPLIT_WORD = /(^|[-._ \d])(train(ing)?|test(ing)?|eval(uation)?|val(id(ation)?)?|dev)([-._ \d]|$)/i;
const STAND_IN = /^class-\d+$/i;

/** A folder for each class: its own name, wherever every system can keep that. */
function classFolders(classes: string[]): Map<string, string> {
  const spellings = new Map(groups(classes, (name) => name.toLowerCase()));
  const isSafe = (name: string): boolean =>
    PORTABLE.test(name) &&
    ![RESERVED_ON_WINDOWS, SPLIT_WORD, STAND_IN].some((pattern) => pattern.test(name)) &&
    spellings.get(name.toLowerCase())?.length === 1;
  return new Map(classes.map((name, place) => [name, isSafe(name) ? name : `class-${place + 1}`]));
}

/** Where folders cannot carry the labels, a metadata file in each split does. */
export const classesDataset: DatasetFormat = {
  trainer: DATASETS,
  layout(classes) {
    const folders = classFolders(classes.map(({ name }) => name));
    const needsMetadata = folders.size < 2 || [...folders].some(([name, folder]) => name !== folder);
    return {
      folderOf: ({ split, label }) => `${split}/${folders.get(label.tags[0])}`,
      documents: (images) => ({
        'labels.csv': tableOf(images, ([name]) => name),
        ...(needsMetadata && metadataOf(images, ([label]) => ({ label }))),
      }),
    };
  },
};

export const tagsDataset: DatasetFormat = {
  trainer: DATASETS,
  layout: () => ({
    folderOf: ({ split }) => split,
    documents: (images) => ({
      'labels.csv': tableOf(images, cellOfTags),
      ...metadataOf(images, (labels) => ({ labels })),
    }),
  }),
};

function tableOf(images: DatasetImage[], cellOf: (classes: string[]) => string): string {
  return toCsv(
    ['file', 'split', 'path', 'label', SOURCE_HEADING],
    images.map(({ file, split, path, label, authority }) => [
      file,
      split,
      pathCell(path),
      cellOf(label.tags),
      authority,
    ]),
  );
}

function metadataOf(images: DatasetImage[], fieldsOf: (classes: string[]) => object): Record<string, string> {
  const lineOf = ({ file, split, label, authority }: DatasetImage): string =>
    `${JSON.stringify({ file_name: file.slice(split.length + 1), ...fieldsOf(label.tags), [SOURCE_HEADING]: authority })}\n`;
  const splits = groups(
    images.filter(({ file }) => file),
    ({ split }) => split,
  );
  return Object.fromEntries(
    splits.map(([split, own]) => [`${split}/metadata.jsonl`, own.map(lineOf).join('')]),
  );
}
