import { ascending, rollups } from 'd3-array';
import { z } from 'zod';
import { ClassName } from '../values/fields';
import { LabeledObject } from './box';
import { NOTHING_HERE } from './task';

/** What is said of one image, under any task. A class is one tag, and "nothing here" is both lists empty. */
export const Label = z.object({ tags: z.array(ClassName), objects: z.array(LabeledObject) });
export type Label = z.infer<typeof Label>;

/** The record has the ids of classes for their names. */
export interface LabelOf<Class extends string | number> {
  tags: Class[];
  objects: (Omit<LabeledObject, 'class'> & { class: Class })[];
}

/** A label without the places of its objects, which is all that counting and naming need. */
export interface Summary<Class extends string | number = string> {
  tags: Class[];
  objects: { class: Class; crowd?: true }[];
}

/** A hundredth of a pixel in 10,000. */
const DECIMALS = 6;

export const STEPS_IN_A_SIDE = 10 ** DECIMALS;

/** `toFixed` is slow, and differs from `Math.round` only near a half. */
function rounded(share: number): number {
  const steps = Math.round(share * STEPS_IN_A_SIDE);
  return Math.abs(steps - share * STEPS_IN_A_SIDE) < 0.499
    ? steps / STEPS_IN_A_SIDE
    : Number(share.toFixed(DECIMALS));
}

/** Outlines are most of a large project, so one that is rounded already is not copied. */
function roundedPolygon(polygon: number[]): number[] {
  let result = polygon;
  for (let place = 0; place < polygon.length; place++) {
    const share = rounded(polygon[place]);
    if (share === polygon[place]) continue;
    if (result === polygon) result = polygon.slice();
    result[place] = share;
  }
  return result;
}

/** The one form of all that say the same: each tag once and in order, and the objects from the top down, with no scores. */
export function canonical<Class extends string | number>({ tags, objects }: LabelOf<Class>): LabelOf<Class> {
  const plain = objects.map(({ class: name, box: { x, y, width, height }, outline, mask, crowd }) => ({
    class: name,
    box: { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) },
    ...(outline && { outline: outline.map(roundedPolygon) }),
    ...(mask && { mask }),
    ...(crowd && { crowd }),
  }));
  return {
    tags: [...new Set(tags)].sort(ascending),
    objects: plain.sort(
      ({ box: a, class: one }, { box: b, class: other }) =>
        a.y - b.y || a.x - b.x || a.width - b.width || a.height - b.height || ascending(one, other),
    ),
  };
}

export function withClasses<From extends string | number, To extends string | number>(
  { tags, objects }: LabelOf<From>,
  replace: (name: From) => To,
): LabelOf<To> {
  return canonical({
    tags: tags.map((tag) => replace(tag)),
    objects: objects.map((object) => ({ ...object, class: replace(object.class) })),
  });
}

/** All that it names, each once. */
export function classesOf({ tags, objects }: Summary): string[] {
  const drawn = [...new Set(objects.map((object) => object.class))].sort();
  return tags.length === 0 ? drawn : [...new Set([...tags, ...drawn])];
}

/** For people: "fox", "coat; hat" or "owl × 2, fox". */
export function describeLabel({ tags, objects }: Summary): string {
  if (objects.length === 0) return tags.join('; ') || NOTHING_HERE;
  const counts = rollups(
    objects,
    ({ length }) => length,
    (object) => (object.crowd ? `crowd of ${object.class}` : object.class),
  ).sort(([one, own], [other, others]) => others - own || ascending(one, other));
  return [...tags, counts.map(([name, count]) => (count > 1 ? `${name} × ${count}` : name)).join(', ')].join(
    '; ',
  );
}
