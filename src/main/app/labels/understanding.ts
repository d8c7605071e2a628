// The net under every reader: what a file came to, and whether that looks like a misreading.
import { LIMITS } from '../../common/limits';
import { count, someOf } from '../../common/messages/words';
import type { Skipped } from '../../domain/items/item';
import type { Summary } from '../../domain/labels/label';
import type { Understanding } from '../../domain/labels/reading';
import type { Answers } from '../../formats/answers/answers';
import { UNUSED_KEPT } from '../../store/label-sources';
import type { ClassBook } from './class-book';
import { countClasses } from './class-counts';
import { heldAmong } from './held';
import { NearNames } from './spellings';

/** From here on, a class for nearly every image is no accident. */
const MANY_IMAGES = 20;

export interface FileRead extends Pick<Answers, 'format' | 'details' | 'warnings'> {
  /** Each image's label, with the names that its classes have in the project. */
  stated: { itemId: number; label: Summary }[];
  leftOut: Skipped[];
  leftOutCount?: number;
  /** The project's classes, before. */
  known: Set<string>;
  isDelivery?: boolean;
}

export function understandingOf(book: ClassBook, read: FileRead): Understanding {
  const { format, details = [], warnings = [], stated, leftOut, leftOutCount = leftOut.length } = read;
  const labels = stated.flatMap(({ label }) => (book.meaningOf(label) === 'class' ? label : []));
  const { readAs = [], warning = [] } = book.task.describeReading(labels);
  const empty = labels.filter(({ tags, objects }) => tags.length + objects.length === 0).length;
  const sizes = countClasses(labels);
  return {
    readAs: [format, details, readAs, empty > 0 ? `with nothing in ${count(empty, 'image')}` : []]
      .flat()
      .join(', '),
    classes: [...sizes].map(([name, images]) => ({ name, images })),
    held: heldAmong(book, stated),
    leftOut: leftOut.slice(0, UNUSED_KEPT),
    leftOutCount,
    warnings: warnings.concat(warning, doubtsAbout([...sizes.keys()], labels.length, read)),
  };
}

function doubtsAbout(names: string[], images: number, { known, isDelivery }: FileRead): string[] {
  const fresh = names.filter((name) => !known.has(name));
  const quoted = (some: string[]): string => someOf(some.map((name) => `"${name}"`));
  const alike = fresh.length > LIMITS.classes ? [] : lookAlikes(fresh);
  return [
    isDelivery &&
      known.size > 0 &&
      names.length > 0 &&
      fresh.length === names.length &&
      `None of its classes is one of the project's: ${quoted(fresh)}. Check its column and its encoding, or map them.`,
    images >= MANY_IMAGES &&
      fresh.length > 0.8 * images &&
      `It has ${count(names.length, 'class', 'classes')} for ${count(images, 'image')}. Check that the right column or folder was read.`,
    alike.length > 0 &&
      `Some classes look alike: ${someOf(
        alike.map(([one, other]) => `"${one}" and "${other}"`),
        5,
      )}. If they are one, merge them.`,
  ].filter((doubt) => typeof doubt === 'string');
}

/** Those that were taken although they look alike: folders side by side, or names that are both common. */
function lookAlikes(fresh: string[]): [string, string][] {
  const earlier = new NearNames();
  return fresh.flatMap((name): [string, string][] => {
    const other = earlier.like(name);
    earlier.add(name);
    return other === undefined ? [] : [[name, other]];
  });
}
