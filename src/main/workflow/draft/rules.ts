import type { Rules } from '../../selection/lineup';
import type { RankingSettings } from '../../store/batches';
import type { Database } from '../../store/database';
import type { Decisions } from '../../store/decisions';
import { pathRange, type Item } from '../../store/items';

/** The decisions and the folder cap, about places in `items`, which must have the kept ones. */
export function rulesFor(
  db: Database,
  items: Item[],
  decisions: Decisions,
  { folderCap }: RankingSettings,
): Rules {
  const keptIds = new Set(decisions.kept);
  const places = new Map<number, number>();
  items.forEach(({ id }, place) => keptIds.has(id) && places.set(id, place));
  const kept = decisions.kept.flatMap((id) => places.get(id) ?? []);
  const [keptHashes, excluded] = [
    new Set(kept.map((place) => items[place].hash)),
    new Set(decisions.excluded),
  ];
  const rules: Rules = {
    kept,
    isBarred: (place) => excluded.has(items[place].id) || keptHashes.has(items[place].hash),
  };
  if (!folderCap) return rules;

  const depth = sharedDepth(pathRange(db)) + folderCap.depth;
  const groupOf = (place: number): string => foldersOf(items[place].path).slice(0, depth).join('/');
  return { ...rules, cap: { most: folderCap.most, groupOf, taken: kept } };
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
