import { greatest, groups as groupBy, least, mean } from 'd3';
import type { Category, Colouring } from './colourings';
import { packed, type Layer } from './paint';

export const MAP_COLOURS = {
  light: { background: '#ffffff', hidden: '#d9dde2', text: '#212529' },
  dark: { background: '#1f1f1f', hidden: '#444444', text: '#f1f3f5' },
};
export type MapColours = (typeof MAP_COLOURS)['light'];

/** A category, and the shown items that are in it. */
export interface CategoryItems extends Category {
  ids: number[];
}

export function groupsOf(shown: Int32Array, colouring: Colouring): CategoryItems[] {
  const groups = colouring.categories.map((category): CategoryItems => ({ ...category, ids: [] }));
  for (const id of shown) groups[colouring.categoryOf(id)].ids.push(id);
  return groups.filter(({ ids }) => ids.length > 0);
}

/** From the bottom up: what the filters hide, the plain, and the rest. A selection of several dims all else. */
export function layersOf(
  points: Float32Array,
  {
    all,
    groups,
    selected,
  }: { all: Int32Array; groups: CategoryItems[]; selected: ReadonlySet<number> | undefined },
  mapColours: MapColours,
): Layer[] {
  const [colours, depths] = [
    new Uint32Array(points.length / 2).fill(packed(mapColours.hidden)),
    new Uint8Array(points.length / 2),
  ];
  for (const { ids, colour, plain } of groups) {
    const pixel = packed(colour);
    for (const id of ids) {
      colours[id] = pixel;
      depths[id] = selected?.has(id) ? 3 : plain ? 1 : 2;
    }
  }
  const faded = selected ? 0.25 : 1;
  const styles = [
    { size: 0.7, opacity: 0.8 },
    { size: 0.8, opacity: 0.55 * faded },
    { size: 1, opacity: 0.85 * faded },
    { size: 1.15, opacity: 1 },
  ];
  // In the order of ids, which mixes the classes, so that none lies on top.
  const mixed = all.toSorted();
  return styles.map((style, depth) => {
    const ids = mixed.filter((id) => depths[id] === depth);
    const positions = new Float32Array(2 * ids.length).map((_, i) => points[2 * ids[i >> 1] + (i & 1)]);
    const isFew = depth > 1 && ids.length < all.length / 10;
    return {
      ...style,
      positions,
      colours: Uint32Array.from(ids, (id) => colours[id]),
      leastRadius: isFew ? 1.8 : 0,
    };
  });
}

const MOST_CELLS = 16;
/** With fewer, the densest cell is a matter of chance. */
const ITEMS_PER_CELL = 8;

/** An item where its group is densest, for the group's name. */
export function densestOf(points: Float32Array, ids: number[]): number {
  const side = Math.min(MOST_CELLS, Math.ceil(Math.sqrt(ids.length / ITEMS_PER_CELL)));
  const cells = groupBy(
    ids,
    (id) => Math.floor(side * points[2 * id]) * (side + 1) + Math.floor(side * points[2 * id + 1]),
  );
  const members = greatest(cells, ([, some]) => some.length)?.[1] ?? ids;
  const [x, y] = [0, 1].map((axis) => mean(members, (id) => points[2 * id + axis]) ?? 0);
  return least(members, (id) => Math.hypot(points[2 * id] - x, points[2 * id + 1] - y)) ?? ids[0];
}
