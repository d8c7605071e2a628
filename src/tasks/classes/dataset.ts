import { groups } from 'd3-array';
import type { DatasetClass, DatasetFormat } from '../../main/formats/datasets/dataset';
import { HUGGING_FACE, metadataOf, tableOf } from '../../main/formats/datasets/imagefolder';

const PORTABLE = /^[\p{L}\p{N}](?:[\p{L}\p{N} ,_+-]{0,60}[\p{L}\p{N}])?$/u;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
/** A folder with one of these words in it would be taken for a split. */
const SPLIT_WORD = /(^|[-._ \d])(train(ing)?|test(ing)?|eval(uation)?|val(id(ation)?)?|dev)([-._ \d]|$)/i;
const STAND_IN = /^class-\d+$/i;

/** A folder for each class: its own name, wherever every system can keep that. */
function classFolders(listed: DatasetClass[]): Map<string, string> {
  const classes = listed.map(({ name }) => name);
  const spellings = new Map(groups(classes, (name) => name.toLowerCase()));
  const isSafe = (name: string): boolean =>
    PORTABLE.test(name) &&
    ![RESERVED_ON_WINDOWS, SPLIT_WORD, STAND_IN].some((pattern) => pattern.test(name)) &&
    spellings.get(name.toLowerCase())?.length === 1;
  return new Map(classes.map((name, place) => [name, isSafe(name) ? name : `class-${place + 1}`]));
}

/** Where folders cannot carry the labels, a metadata file in each split does. */
export const dataset: DatasetFormat = {
  trainer: HUGGING_FACE,
  folders(classes) {
    const folders = classFolders(classes);
    return ({ split, label }) => `${split}/${folders.get(label.tags[0])}`;
  },
  documents(images, classes) {
    const needsMetadata =
      classes.length < 2 || [...classFolders(classes)].some(([name, folder]) => name !== folder);
    return {
      'labels.csv': tableOf(images, ([name]) => name),
      ...(needsMetadata && metadataOf(images, ([label]) => ({ label }))),
    };
  },
};
