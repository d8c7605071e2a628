import { fixedIds, type Constraints } from '../../domain/constraints';
import type { Item } from '../../domain/item';
import type { Settings } from '../../domain/selection';
import type { Admission } from '../../selection/lineup';
import type { Database } from '../../store/database';
import { pathRange } from '../../store/items';

/** The constraints and the folder cap, about places in `items`, which must have the fixed ones. */
export function admissionFor(
  db: Database,
  items: Item[],
  constraints: Constraints,
  { folderCap }: Settings,
): Admission {
  const wanted = new Set(fixedIds(constraints));
  const places = new Map<number, number>();
  items.forEach(({ id }, place) => wanted.has(id) && places.set(id, place));
  const placesOf = (ids: Iterable<number>): number[] => [...ids].flatMap((id) => places.get(id) ?? []);
  const fixed = placesOf(wanted);
  const [fixedHashes, excluded] = [
    new Set(fixed.map((place) => items[place].hash)),
    new Set(constraints.excluded),
  ];
  const admission: Admission = {
    fixed,
    isBarred: (place) => excluded.has(items[place].id) || fixedHashes.has(items[place].hash),
  };
  if (!folderCap) return admission;

  const depth = sharedDepth(pathRange(db)) + folderCap.depth;
  const groupOf = (place: number): string => foldersOf(items[place].path).slice(0, depth).join('/');
  return { ...admission, cap: { most: folderCap.most, groupOf, taken: placesOf(constraints.kept) } };
}

function foldersOf(path: string): string[] {
  return path.split('/').slice(0, -1);
}

/** A folder that holds the whole pool is no camera or site. */
function sharedDepth(paths: string[]): number {
  const [first, last] = paths.map(foldersOf);
  const parting = first.findIndex((name, level) => name !== last[level]);
  return parting < 0 ? first.length : parting;
}
