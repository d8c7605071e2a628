import type { Rules } from '../../selection/lineup';
import type { RankingSettings } from '../../store/batches';
import type { Database } from '../../store/database';
import type { Rulings } from '../../store/decisions';
import { pathRange, type Item } from '../../store/items';
import { fixedIds } from './extras';

/** The rulings and the folder cap, about places in `items`, which must have the fixed ones. */
export function rulesFor(
  db: Database,
  items: Item[],
  rulings: Rulings,
  { folderCap }: RankingSettings,
): Rules {
  const wanted = new Set(fixedIds(rulings));
  const places = new Map<number, number>();
  items.forEach(({ id }, place) => wanted.has(id) && places.set(id, place));
  const placesOf = (ids: Iterable<number>): number[] => [...ids].flatMap((id) => places.get(id) ?? []);
  const fixed = placesOf(wanted);
  const [fixedHashes, excluded] = [
    new Set(fixed.map((place) => items[place].hash)),
    new Set(rulings.excluded),
  ];
  const rules: Rules = {
    fixed,
    isBarred: (place) => excluded.has(items[place].id) || fixedHashes.has(items[place].hash),
  };
  if (!folderCap) return rules;

  const depth = sharedDepth(pathRange(db)) + folderCap.depth;
  const groupOf = (place: number): string => foldersOf(items[place].path).slice(0, depth).join('/');
  return { ...rules, cap: { most: folderCap.most, groupOf, taken: placesOf(rulings.kept) } };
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
