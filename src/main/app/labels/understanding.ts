// The net under every reader: what a file came to, and whether that looks like a misreading.
import type { Task } from '../../../tasks/task';
import { countBy } from '../../common/collections/count-by';
import { LIMITS } from '../../common/limits';
import { byName, count, someOf } from '../../common/messages/words';
import type { Skipped } from '../../domain/items/item';
import { classesOf, type Label } from '../../domain/labels/label';
import type { Understanding } from '../../domain/labels/reading';
import type { Answers } from '../../formats/answers/answers';
import { UNUSED_KEPT } from '../../store/label-sources';
import { NearNames } from './spellings';

/** From here on, a class for nearly every image is no accident. */
const MANY_IMAGES = 20;

export interface Gist extends Pick<Answers, 'format' | 'details' | 'warnings'>, Pick<Understanding, 'held'> {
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
  const { readAs, warning } = gist.task.describeReading(gist.labels);
  const empty = gist.labels.filter((label) => classesOf(label).length === 0).length;
  const classes = [...countBy(gist.labels.flatMap(classesOf), String)].map(([name, images]) => ({
    name,
    images,
  }));
  classes.sort((a, b) => byName(a.name, b.name));
  return {
    readAs: [
      format,
      ...details,
      ...(readAs ? [readAs] : []),
      ...(empty > 0 ? [`with nothing in ${count(empty, 'image')}`] : []),
    ].join(', '),
    classes,
    held: gist.held,
    leftOut: leftOut.slice(0, UNUSED_KEPT),
    leftOutCount,
    warnings: [
      ...warnings,
      ...(warning ? [warning] : []),
      ...doubtsAbout(
        classes.map(({ name }) => name),
        gist,
      ),
    ],
  };
}

function doubtsAbout(names: string[], { labels: { length: images }, known, isDelivery }: Gist): string[] {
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
