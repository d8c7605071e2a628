// The net under every reader: what a file came to, and whether that looks like a misreading.
import { sum } from 'd3-array';
import { countBy } from '../../common/count-by';
import { byName, count, someOf } from '../../common/words';
import type { Skipped } from '../../domain/item';
import type { Label } from '../../domain/label';
import type { Understanding } from '../../domain/reading';
import type { Answers } from '../../formats/answers';
import { UNUSED_KEPT } from '../../store/label-sources';
import type { Task } from '../../tasks/task';

const MISSING_VALUE = /^(#?n\/?a|nan|<na>|null|nil|undefined|\?+|-+|#(ref|value|name|div\/0)[!?])$/i;
/** From here on, a class for nearly every image is no accident. */
const MANY_IMAGES = 20;
const SHORTEST_WITH_A_TYPO = 4;

export interface Gist extends Pick<Answers, 'format' | 'details' | 'warnings'> {
  task: Task;
  /** Each image's, with the names that its classes have in the project. */
  labels: Label[];
  leftOut: Skipped[];
  leftOutCount?: number;
  /** The project's, before. */
  known: Set<string>;
  isDelivery?: boolean;
}

export function understandingOf(gist: Gist): Understanding {
  const { format, details = [], warnings = [], leftOut, leftOutCount = leftOut.length } = gist;
  const contents = gist.labels.map((label) => gist.task.contentsOf(label));
  const boxes = sum(contents, (one) => one.boxes.length);
  const empty = contents.filter((one) => one.classes.length === 0).length;
  const classes = [
    ...countBy(
      contents.flatMap((one) => one.classes),
      String,
    ),
  ].map(([name, images]) => ({ name, images }));
  classes.sort((a, b) => byName(a.name, b.name));
  return {
    readAs: [
      format,
      ...details,
      ...(gist.task.isSingle ? [] : [`as ${gist.task.hasBoxes ? count(boxes, 'box', 'boxes') : 'tags'}`]),
      ...(empty > 0 ? [`with nothing in ${count(empty, 'image')}`] : []),
    ].join(', '),
    classes,
    leftOut: leftOut.slice(0, UNUSED_KEPT),
    leftOutCount,
    warnings: [
      ...warnings,
      ...doubtsAbout(
        classes.map(({ name }) => name),
        gist,
      ),
    ],
  };
}

function doubtsAbout(
  names: string[],
  { labels: { length: images }, task, known, isDelivery }: Gist,
): string[] {
  const fresh = names.filter((name) => !known.has(name));
  const quoted = (some: string[]): string => someOf(some.map((name) => `"${name}"`));
  const [missing, alike] = [fresh.filter((name) => MISSING_VALUE.test(name)), lookAlikes(fresh, known)];
  return [
    task.isSingle &&
      names.length === 1 &&
      images > 1 &&
      `All ${count(images, 'label')} are ${quoted(names)}. Check that the right column or folder was read.`,
    isDelivery &&
      known.size > 0 &&
      names.length > 0 &&
      fresh.length === names.length &&
      `None of its classes is one of the project's: ${quoted(fresh)}. Check its column and its encoding, or map them.`,
    images >= MANY_IMAGES &&
      fresh.length > 0.8 * images &&
      `It has ${count(names.length, 'class', 'classes')} for ${count(images, 'image')}. Check that the right column or folder was read.`,
    missing.length > 0 &&
      `${quoted(missing)} was taken for a class. If it means "no label", empty those cells.`,
    alike.length > 0 &&
      `Some classes look alike: ${someOf(
        alike.map(([one, other]) => `"${one}" and "${other}"`),
        5,
      )}. If they are one, merge them.`,
  ].filter((doubt) => typeof doubt === 'string');
}

/** New names that differ from another only in accents, punctuation, a plural, the form of a number, or one slip. */
function lookAlikes(fresh: string[], known: Set<string>): [string, string][] {
  const bearers = new Map<string, string>();
  const pairs: [string, string][] = [];
  for (const name of [...known, ...fresh]) {
    const forms = formsOf(name);
    const other = forms.map((form) => bearers.get(form)).find((bearer) => bearer !== undefined);
    if (other !== undefined && !known.has(name)) pairs.push([name, other]);
    for (const form of forms) bearers.set(form, bearers.get(form) ?? name);
  }
  return pairs;
}

/** Two names that are one slip apart share a form, since each is also taken without each of its letters. */
function formsOf(name: string): string[] {
  if (/^-?\d+(\.\d+)?$/.test(name)) return [String(Number(name))];
  const plain = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\s_.'’-]/gu, '');
  // "class 1" and "type A" differ from their neighbours on purpose.
  if (plain.length < SHORTEST_WITH_A_TYPO || /\d|[\s_-].$/.test(name)) return [plain];
  const letters = [...plain];
  const shorter = letters.map((_, place) => letters.toSpliced(place, 1).join(''));
  // Few get a first letter wrong. Of short words, only a doubled letter or a plural is likelier a slip than another word.
  const isSlip = (place: number): boolean =>
    place > 0 &&
    (plain.length > 5 || letters[place] === letters[place - 1] || letters.slice(place).join('') === 's');
  return [plain, ...shorter.filter((_, place) => isSlip(place))];
}
