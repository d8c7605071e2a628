// How two labels of masks compare: class by class, however each has divided a class among its objects.
import { rollup, sum, union } from 'd3-array';
import { edgesOn, noLargerThan, unionOf } from '../../main/domain/labels/coverings';
import type { Label } from '../../main/domain/labels/label';
import type { MaskSize } from '../../main/domain/labels/mask';
import { areaOf, combined, type Edges } from '../../main/domain/labels/run-lengths';

/** More pixels would change no figure, and take longer. */
export const COMPARED_SIDE = 640;

/** That of its own masks, if it has any. */
export function gridOf({ objects }: Label): MaskSize {
  const own = objects.find(({ mask }) => mask)?.mask?.size;
  return own ? noLargerThan(COMPARED_SIDE, own) : [COMPARED_SIDE, COMPARED_SIDE];
}

export function byClass({ objects }: Label, size: MaskSize): Map<string, Edges> {
  return rollup(
    objects,
    (own) => unionOf(own.map((object) => edgesOn(size, object))),
    (object) => object.class,
  );
}

/** In pixels, for each class that either has. */
export function overlapsOf(one: Map<string, Edges>, other: Map<string, Edges>) {
  return Array.from(union(one.keys(), other.keys()), (name) => {
    const [a, b] = [one.get(name) ?? [], other.get(name) ?? []];
    const shared = areaOf(combined(a, 'intersection', b));
    return { name, shared, either: areaOf(a) + areaOf(b) - shared };
  }).filter(({ either }) => either > 0);
}

/** The mean of the classes' overlaps. Each counts by the root of its area, so neither the sky nor a speck decides. */
export function agreement(one: Label, other: Label): number {
  if (one.objects === other.objects) return 1;
  const size = gridOf({ tags: [], objects: [...one.objects, ...other.objects] });
  const overlaps = overlapsOf(byClass(one, size), byClass(other, size));
  if (overlaps.every(({ shared, either }) => shared === either)) return 1;
  return (
    sum(overlaps, ({ shared, either }) => shared / Math.sqrt(either)) /
    sum(overlaps, ({ either }) => Math.sqrt(either))
  );
}
