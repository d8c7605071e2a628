// What a file among labeled images is, if no reader of labels knows it.
import { posix } from 'node:path';
import { isImageName, kindByName } from '../../common/files/file-names';
import { someOf } from '../../common/messages/words';
import { filledLines, type Document } from '../files/document';
import { CLASS_HEADINGS } from '../label-tables/headings';
import { findColumn } from '../tables/headings';
import { isListOfNames } from '../yolo/names';
import { stemOf } from './sidecars';

/** Notes, lists of classes and splits, the parts of our own packages, and what systems and cameras leave. */
const ORDINARY_NAME = new RegExp(
  `(^|/)(${[
    '.*submission.*|(readme|licen[cs]e|copying|copyright|notice|changelog|citation|requirements).*',
    '(notes?|todo|about|credits|attributions?|authors|checksums?|(md5|sha\\d*)(sums?)?)(\\.txt)?',
    'thumbs\\.db|ehthumbs\\.db|desktop\\.ini|_SUCCESS|.*\\.aux\\.xml',
    '(classes|synsets|labelmap)\\.txt|(notes|dataset_meta|dataset-metadata|class_(indices|to_idx))\\.json',
    'tasks\\.json|config\\.xml|input\\.manifest|prelabels\\.xml|paths\\.csv',
  ]
    .map((names) => names.replaceAll('.*', '[^/]*'))
    .join('|')})$|(^|/)ImageSets/`,
  'i',
);
const ORDINARY_KIND =
  /\.(md|rst|html?|pdf|docx?|rtf|log|ini|cfg|toml|py|ipynb|sh|bat|url|lnk|cache|names|xmp|aae|thm|pp3|dop|on1|cos|lrv|srt|wav|mp3|md5|sha\d*|[jpt][fg]w|prj|ovr)$/i;
/** Of Google Takeout, of XMP and of a Sony camera. */
const ORDINARY_CONTENT = /"(photoTakenTime|geoData|albumData)"\s*:|<(x:xmpmeta|NonRealTimeMeta)\b/;
/** COCO's files for its other tasks. */
const OF_OTHER_TASKS = /^(captions|image_info|person_keypoints|stuff|panoptic)_.*\.json$/i;

const LABEL_WORD =
  /^(labels?|labell?ed|annot\w*|anns?|class(es|name|ification)?|categor(y|ies)|tags?|keywords|species|kind|choices?|answers?|targets?|gt|truth|groundtruth|objects?|shapes?|regions?|instances|b?box(es)?|bndbox|rect(angle)?s?|polygons?|(key)?points?|landmarks|coordinates|geometry|segmentations?|masks?|[xy](min|max|\d)?)$/;
const SPLIT_WORD = /^(train(ing|val)?|val(id(ation)?)?|test(ing)?)$/;
const METADATA_WORD =
  /^(files?|filename|path|folder|images?|photo|name|title|id|uid|key|index|url|link|source|origin|version|status|error|md5|sha\d*|hash|checksum|bytes|size|width|height|resolution|format|mime|orientation|date(time)?|time(stamp|zone)?|taken|created|modified|year|camera|device|make|model|lens|serial|exif|iso|exposure|aperture|shutter|focal|flash|gain|gps|lat(itude)?|lon(gitude)?|lng|alt(itude)?|location|site|station|temp(erature)?|author|artist|photographer|owner|creator|credit|attribution|licen[cs]e|copyright|caption|description|prompt|comments?|notes?|split|metadata)$/;

/** Enough of a file to tell what it is about. */
const START = 1 << 14;

/** It is no news that such a file gives no label. */
export function hasOrdinaryName(path: string): boolean {
  return ORDINARY_NAME.test(path) || ORDINARY_KIND.test(path) || kindByName(path) === 'clip';
}

export function hasOrdinaryContent({ text }: Document): boolean {
  return ORDINARY_CONTENT.test(text.slice(0, START));
}

export function isOfOtherTask(path: string): boolean {
  return OF_OTHER_TASKS.test(posix.basename(path));
}

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

function speaksOfLabels(text: string): boolean {
  return wordsOf(text).some((word) => LABEL_WORD.test(word));
}

/** Such as `annotations/a.mat` and `imagelabels.mat`. */
export function isNamedAsLabels(path: string): boolean {
  return speaksOfLabels(path) || /label|annot/i.test(stemOf(path));
}

/** Whether a table says that it has labels, by its name or its headings. In a table of flags, those are its `classes`. */
export function claimsLabels(path: string, document: Document, classes: string[]): boolean {
  const start =
    document.worksheets?.flatMap((sheet) => sheet.slice(0, 30).flat()).join() ??
    document.text.slice(0, START);
  const fields = fieldsOf(document).map((field) => field.trim().replaceAll('"', ''));
  return (
    isNamedAsLabels(path) ||
    wordsOf(stemOf(path)).some((word) => SPLIT_WORD.test(word)) ||
    speaksOfLabels(start) ||
    findColumn(fields, CLASS_HEADINGS) !== undefined ||
    new Set(classes.filter((name) => fields.includes(name))).size > 1
  );
}

/** The names of JSON's fields or of XML's elements and attributes, or else a table's headings. */
function fieldsOf({ text, worksheets }: Document): string[] {
  const start = text.slice(0, START).trimStart();
  const named = (pattern: RegExp): string[] => [
    ...new Set([...start.matchAll(pattern)].map(([name]) => name)),
  ];
  if (/^[[{]/.test(start)) return named(/(?<=")[^"]+(?="\s*:)/g).filter((name) => !isImageName(name));
  if (start.startsWith('<')) return named(/(?<=<)\w+|\w+(?==)/g);
  const headings = worksheets?.at(0)?.at(0) ?? start.split('\n')[0].split(/[,;\t|]/);
  return headings.length > 1 && !headings.some(isImageName) ? headings.filter((name) => name.trim()) : [];
}

/** Whether at least this `share` of its fields say how an image was made or where it is from, and none what it shows. */
export function isMetadata(document: Document, share = 1): boolean {
  if (document.text.slice(0, START).includes('ExifToolVersion')) return true;
  const fields = fieldsOf(document);
  const known = fields.filter((field) => wordsOf(field).some((word) => METADATA_WORD.test(word)));
  return fields.length > 0 && known.length >= share * fields.length && !fields.some(speaksOfLabels);
}

/** Four numbers in a row, as a box has. */
export function hasRowOfNumbers({ text }: Document): boolean {
  return /(^|[\s,;])(-?[\d.]+[\s,;]+){4}/.test(`${text.slice(0, START)} `);
}

/** A sentence, or words that repeat the `image`'s folder. A few other words may be its class, and numbers its boxes. */
export function isCaption({ text }: Document, image: string): boolean {
  if (/^\s*[[{<]/.test(text) || /(^|[\s,;])(-?[\d.]+[\s,;]+){3}/.test(`${text} `)) return false;
  const words = ` ${wordsOf(text).join(' ')} `;
  const folders = image
    .split('/')
    .slice(0, -1)
    .map((folder) => wordsOf(folder).join(' '));
  return (
    /(\p{L}+ +){3}\p{L}|^\s*(an?|the) \p{L}|\p{L}[.。]\s*$/iu.test(text) ||
    folders.some((folder) => folder && words.includes(` ${folder} `))
  );
}

/** A list of splits, whose lines or JSON's strings only name images and their folders. It may have a heading. */
export function isBareList(document: Document, isPlace: (name: string) => boolean): boolean {
  if (document.worksheets || hasRowOfNumbers(document)) return false;
  const entries = /^\s*[[{]/.test(document.text)
    ? [...document.text.matchAll(/"([^"]*)"/g)].map(([, text]) => text)
    : filledLines(document).filter((line, place) => place > 0 || !METADATA_WORD.test(line));
  const isEntry = (entry: string): boolean =>
    SPLIT_WORD.test(entry) || (!/[,;\t|]|\.\w{3,4} /.test(entry) && isPlace(entry));
  return !/"\s*:\s*[-\d]/.test(document.text) && entries.every(isEntry);
}

/** Those of a folder of predictions that are worth a word, though nothing was read from them. */
export function straysAmong(paths: string[]): { what: string; reason: string }[] {
  const strays = paths.filter((path) => !isImageName(path) && !hasOrdinaryName(path) && !isListOfNames(path));
  return strays.length > 0
    ? [{ what: someOf(strays), reason: 'It is not of the kind of the files that were read.' }]
    : [];
}

/** Counts how many of these names a document has. A name that is a small number could be anything. */
export function mentionCounter(names: string[]): (document: Document) => number {
  const partsOf = (text: string): string[] => text.toLowerCase().split(/[\s"'<>,;:|=/\\[\]{}]+/);
  const known = new Map(
    names.flatMap((name) =>
      [name, stemOf(name)].flatMap((spelling) => {
        const last = partsOf(spelling).at(-1) ?? '';
        return /^([1-9]\d{0,3}|0?)$/.test(last) ? [] : [[last, name] as const];
      }),
    ),
  );
  return ({ text, worksheets }) =>
    new Set(
      partsOf(worksheets?.flat(2).join() ?? text.slice(0, 256 * START)).flatMap(
        (part) => known.get(part) ?? [],
      ),
    ).size;
}
