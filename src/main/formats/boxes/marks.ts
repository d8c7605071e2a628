// Each shape in a file comes to one of three things: an object, a reason why its image gets no label, or an omission.
import { posix } from 'node:path';
import { count, someOf } from '../../common/messages/words';
import type { LabeledObject } from '../../domain/labels/box';
import type { Answer, Answers } from '../answers/answers';
import type { Canvas } from './place';

/** What a format's own rules say is no object to learn from. The image keeps its other boxes. */
const OMISSIONS = {
  difficult: ['marked "difficult"', 'Pascal VOC neither trains nor scores on these.'],
  ignored: ['labeled "__ignore__" or "_background_"', 'To labelme these are no objects.'],
  part: ['that belong to an object, as its parts or keypoints', 'The object has its own box.'],
};

export type Mark = LabeledObject | { unread: string } | { omitted: keyof typeof OMISSIONS };

export interface MarkedImage extends Pick<
  Answer,
  'names' | 'fallback' | 'frame' | 'annotator' | 'isUntouched' | 'isSkip'
> {
  marks: Mark[];
  tags?: string[];
  /** Without one, the lack of marks says nothing. */
  canvas?: Canvas;
}

export const CLASSLESS: Mark = { unread: 'One of its shapes has no class.' };

export function unknownShape(kind: string): Mark {
  return { unread: `It has a shape of the kind "${kind}", which cannot be read as a box.` };
}

/** A point or a line says where something is, and not how far it reaches. */
export function unbounded(kind: string, { isPart = false } = {}): Mark {
  return isPart
    ? { omitted: 'part' }
    : { unread: `It has a shape of the kind "${kind}", which encloses nothing and so gives no box.` };
}

/** For a file about one image. People rename the two together, and leave the name that is `stated` inside as it was. */
export function namesOfSidecar(file: string, stated: string): Pick<Answer, 'names' | 'fallback'> {
  const stem = posix.parse(file.replaceAll('\\', '/')).name;
  return posix.parse(stated).name === stem
    ? { names: [stated], fallback: stem }
    : { names: [stem], fallback: stated || undefined };
}

export function isObject(mark: Mark): mark is LabeledObject {
  return 'box' in mark;
}

/** Why these marks, all of one image, give it no label. */
export function unreadAmong(marks: Mark[]): string | undefined {
  for (const mark of marks) {
    const own = isObject(mark) && !mark.class ? CLASSLESS : mark;
    if ('unread' in own) return own.unread;
  }
  const [first] = marks;
  // It is not empty either.
  if (first && 'omitted' in first && !marks.some(isObject))
    return `It has only shapes ${OMISSIONS[first.omitted][0]}.`;
  return undefined;
}

export function answersOfMarks(format: string, images: MarkedImage[]): Answers {
  // Those who only gave tags have not said that there is nothing to draw.
  const isTagged = images.some(({ tags }) => tags?.length) && !images.some(({ marks }) => marks.length > 0);
  const answers = images.map(({ marks, tags = [], canvas, ...rest }): Answer => {
    const [objects, unread] = [marks.filter(isObject), unreadAmong(marks)];
    return {
      ...rest,
      ...(objects.length + tags.length > 0 && { label: { tags, objects } }),
      ...(canvas && !isTagged && { canvas }),
      ...(unread && { unread, areTagsWhole: true }),
    };
  });
  return { format, answers, unused: omissionsIn(images) };
}

function omissionsIn(images: MarkedImage[]): Answers['unused'] {
  return Object.entries(OMISSIONS).flatMap(([kind, [which, why]]) => {
    const isOmitted = (mark: Mark): boolean => 'omitted' in mark && mark.omitted === kind;
    const names = images.flatMap(({ marks, names: [name] }) => (marks.some(isOmitted) ? name : []));
    const reason = `${why} They are left out of ${count(names.length, 'image')}: ${someOf(names)}.`;
    return names.length > 0 ? { what: `shapes ${which}`, reason } : [];
  });
}
