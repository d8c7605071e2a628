// The net under every reader: what a file came to, and whether that looks like a misreading.
import { sum } from 'd3-array';
import type { Task } from '../../../tasks/task';
import { countBy } from '../../common/collections/count-by';
import { LIMITS } from '../../common/limits';
import { byName, count, someOf } from '../../common/messages/words';
import type { Skipped } from '../../domain/items/item';
import { classesOf, type LabelText } from '../../domain/labels/label';
import type { Understanding } from '../../domain/labels/reading';
import type { Answers } from '../../formats/answers/answers';
import { UNUSED_KEPT } from '../../store/label-sources';
import { NearNames } from './spellings';

/** From here on, a class for nearly every image is no accident. */
const MANY_IMAGES = 20;

export interface Gist extends Pick<Answers, 'format' | 'details' | 'warnings'>, Pick<Understanding, 'held'> {
  task: Task;
  /** Each image's, with the names that its classes have in the project. */
  labels: LabelText[];
  leftOut: Skipped[];
  leftOutCount?: number;
  /** The project's, before. */
  known: Set<string>;
  isDelivery?: boolean;
}

export function understandingOf(gist: Gist): Understanding {
  const { format, details = [], warnings = [], leftOut, leftOutCount = leftOut.length } = gist;
  const contents = gist.labels.map((label) => gist.task.contentsOf(label));
  const boxes = sum(contents, (one) => one.objects.length);
  const empty = contents.filter((one) => classesOf(one).length === 0).length;
  const classes = [...countBy(contents.flatMap(classesOf), String)].map(([name, images]) => ({
    name,
    images,
  }));
  classes.sort((a, b) => byName(a.name, b.name));
  return {
    readAs: [
      format,
      ...details,
      ...(gist.task.isSingle ? [] : [`as ${gist.task.hasBoxes ? count(boxes, 'box', 'boxes') : 'tags'}`]),
      ...(empty > 0 ? [`with nothing in ${count(empty, 'image')}`] : []),
    ].join(', '),
    classes,
    held: gist.held,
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
  const alike = fresh.length > LIMITS.classes ? [] : lookAlikes(fresh);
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
