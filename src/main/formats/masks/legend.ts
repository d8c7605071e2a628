// Which class each value of a mask stands for.
import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { greatest, range, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { BACKGROUND } from '../../domain/labels/mask';
import type { Bundle } from '../files/bundle';
import { readDocument, type Document } from '../files/document';
import { gridsIn } from '../tables/grid';
import { colourOf, isGrey, levelOf, type MaskFile } from './mask-values';

export interface Legend {
  file: string;
  /** By number. */
  names: Map<number, string>;
  colours: Map<number, string>;
}

/** The likeliest first. */
const LEGEND_NAMES = [
  'labelmap.txt',
  'label_colors.txt',
  'class_dict.csv',
  'classes.txt',
  'class_names.txt',
  'labels.txt',
];
const UNLABELED_NAME = /^_*(void|unlabell?ed|ignored?|undefined)_*$/i;
const BACKGROUND_NAME = /^_*(background|bg)_*$/i;
/** By custom, the value of a pixel that nobody has labeled. */
export const UNLABELED = 255;
const SOLE_CLASS = 'object';
/** With no list, more values than this are the shades of a blurred edge. */
const MOST_UNNAMED = 40;

export function meansUnlabeled(name: string): boolean {
  return UNLABELED_NAME.test(name);
}

export function meansBackground(name: string): boolean {
  return BACKGROUND_NAME.test(name);
}

/** The highest in the bundle, or else one in the two folders above it. `path` is within the bundle. */
export async function findLegend({
  paths,
  read,
  folder,
}: Bundle): Promise<(Legend & { path?: string }) | undefined> {
  const rankOf = (path: string): number => LEGEND_NAMES.indexOf(posix.basename(path).toLowerCase());
  const path = sort(
    paths.filter((one) => rankOf(one) >= 0),
    (one) => one.split('/').length,
    rankOf,
  ).at(0);
  if (path) return { ...legendOf(await read(path)), path };
  const above = folder === undefined ? [] : [dirname(folder), dirname(dirname(folder))];
  const file = above.flatMap((place) => LEGEND_NAMES.map((name) => join(place, name))).find(existsSync);
  return file === undefined ? undefined : legendOf(await readDocument(file));
}

const RGB = String.raw`(?<red>\d+)[\s,;]+(?<green>\d+)[\s,;]+(?<blue>\d+)`;
/** All the lines of a list are of one of these shapes, or else each is just a name. */
const LINES = [
  // Datumaro may leave the colour out.
  String.raw`^(?<name>.+?):(${RGB})?:[^:]*:[^:]*$`,
  String.raw`^(?<name>.+?)\s*[:,;\s]\s*${RGB}(:.*)?$`,
  String.raw`^${RGB}[\s,;]+(?<name>.+)$`,
  String.raw`^(?<number>\d+)\s*[:,;=\s]\s*(?<name>.+)$`,
  String.raw`^(?<name>.+?)\s*[:,;=\t]\s*(?<number>\d+)$`,
].map((pattern) => new RegExp(pattern));

const THREE_NUMBERS = /\d+\W+\d+\W+\d+/;
const COLUMNS = [/^(name|class|label|category)/i, /^r(ed)?$/i, /^g(reen)?$/i, /^b(lue)?$/i];

type Entry = Partial<Record<'name' | 'number' | 'red' | 'green' | 'blue', string>>;

function legendOf(document: Document): Legend {
  const legend: Legend = { file: document.name, names: new Map(), colours: new Map() };
  (rowsOf(document) ?? linesOf(document)).forEach(({ name, number, red, green, blue }, place) => {
    if (!name) return;
    legend.names.set(Number(number ?? place), name);
    if (red) legend.colours.set((Number(red) << 16) | (Number(green) << 8) | Number(blue), name);
  });
  return legend;
}

/** Of a table with a name and three channels, if it is one. */
function rowsOf(document: Document): Entry[] | undefined {
  const columnsIn = (row: string[]): number[] =>
    COLUMNS.map((heading) => row.findIndex((cell) => heading.test(cell.trim())));
  const grid = gridsIn(document, (row) => !columnsIn(row).includes(-1)).at(0);
  return grid?.rows.flatMap((row) => {
    const [name, ...channels] = columnsIn(grid.headings).map((column) => row.at(column) ?? '');
    if (name && !channels.every((level) => level && Number(level) <= 255))
      throw new UserError(
        `In ${document.name}, "${name}" has no colour. That is three numbers from 0 to 255.`,
      );
    return name ? { name, red: channels[0], green: channels[1], blue: channels[2] } : [];
  });
}

function linesOf({ name: file, text }: Document): Entry[] {
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => line.trim())
    // labelme's first line is for −1.
    .filter((line, place) => !line.startsWith('#') && !(place === 0 && line === '__ignore__'));
  const misfitOf = (pattern: RegExp): string | undefined => lines.find((line) => line && !pattern.test(line));
  const shape = LINES.find((pattern) => !misfitOf(pattern));
  if (shape) return lines.map((line) => shape.exec(line)?.groups ?? {});
  const likeliest =
    greatest(LINES, (pattern) => lines.filter((line) => pattern.test(line)).length) ?? LINES[0];
  // Or its colours would become parts of the classes' names.
  if (2 * lines.filter((line) => THREE_NUMBERS.test(line)).length > lines.length)
    throw new UserError(
      `${file} has colours, and its line "${misfitOf(likeliest) ?? ''}" is no class with one. Write each as "road:128,64,128".`,
    );
  return lines.map((name) => ({ name }));
}

/** By colour, its number in Pascal VOC's palette, which deals a number's bits to the channels from the highest down. */
const VOC_NUMBERS = new Map(
  range(256).map((number) => {
    const channel = (first: number): number =>
      range(3).reduce((level, bit) => level | (((number >> (3 * bit + first)) & 1) << (7 - bit)), 0);
    return [(channel(0) << 16) | (channel(1) << 8) | channel(2), number];
  }),
);

/** Gives the class of a value in one of a set's files, or null for what nobody has labeled. It refuses to guess. */
export function classNamer(files: Map<string, MaskFile>, legend: Legend | undefined) {
  const all = [...files].flatMap(([path, file]) =>
    [...file.masks.keys()].map((value) => ({ path, file, value })),
  );
  const colours = new Set(all.map(({ file, value }) => colourOf(file, value)));
  const names = legend?.names ?? new Map<number, string>();
  const areOfVoc = [...colours].every((colour) => VOC_NUMBERS.has(colour));
  const hasColours = all.some(({ file }) => file.kind === 'colours');
  // A program that makes files small gives greys a palette, in any order.
  const areGreys = [...colours].every(
    (colour) =>
      isGrey(colour) && (!legend || names.has(levelOf(colour)) || [1, UNLABELED].includes(levelOf(colour))),
  );
  const isByColour = [...colours].every(
    (colour) => legend?.colours.has(colour) || VOC_NUMBERS.get(colour) === UNLABELED,
  );

  /** Undefined for a colour that stands for no number. */
  function numberOf(file: MaskFile, value: number): number | undefined {
    const colour = colourOf(file, value);
    if (hasColours) return areOfVoc ? VOC_NUMBERS.get(colour) : colour === 0 ? 0 : undefined;
    return areGreys ? levelOf(colour) : value;
  }
  const marks = new Set(
    all.flatMap(({ file, value }) => (numberOf(file, value) === 0 ? [] : (numberOf(file, value) ?? value))),
  );
  const things = [...names.values()].filter((name) => !meansBackground(name) && !meansUnlabeled(name));
  const isBinary =
    !isByColour && marks.size <= 1 && (things.length <= 1 || (names.size === 2 && names.has(0)));
  if (!legend && marks.size > MOST_UNNAMED)
    throw new UserError(
      `The masks have ${marks.size} different values, and no list of their classes. Put classes.txt beside them, with a line for each value from 0. If their edges are blurred, save them again without smoothing.`,
    );

  function spelled(file: MaskFile, value: number): string | undefined {
    const [number, colour] = [numberOf(file, value), colourOf(file, value)];
    if (isByColour) return legend?.colours.get(colour) ?? 'void';
    if (isBinary)
      return number !== 0 ? (things.at(-1) ?? SOLE_CLASS) : names.size > 1 ? names.get(0) : BACKGROUND;
    if (number === undefined) return legend ? undefined : hexOf(colour);
    if (names.has(number)) return names.get(number);
    if (number === UNLABELED || number === 0xffff) return 'void';
    return number === 0 ? BACKGROUND : legend ? undefined : String(number);
  }

  const unknown = all.find(
    ({ file, value }) =>
      spelled(file, value) === undefined && !(hasColours && legend?.colours.has(colourOf(file, value))),
  );
  if (unknown)
    throw new UserError(
      hasColours
        ? `${unknown.path} has the colour ${hexOf(colourOf(unknown.file, unknown.value))}, which ${legend?.file} does not name. Give each class its colour in labelmap.txt, in lines such as "road:128,64,128".`
        : `${unknown.path} has the value ${unknown.value}, which ${legend?.file} does not name. Its lines count from 0, so add "background" above them or "void" below them, whichever it lacks.`,
    );
  return {
    isBinary,
    classOf: (file: MaskFile, value: number): string | null => {
      const name = spelled(file, value) ?? '';
      return meansUnlabeled(name) ? null : meansBackground(name) ? BACKGROUND : name;
    },
  };
}

function hexOf(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
