// Absolute paths from a machine on which the pool's folder had another name.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { group } from 'd3-array';
import { once } from '../control/once';
import { ignoringCase, nameMatcher, withSlashes, type Named } from './match-names';

const FILES_COMPARED = 20;

export const FOREIGN_PATHS =
  "Its paths are of another folder than the pool's, and were matched by their ends. Check that it is about these images.";

export function isAbsoluteAnywhere(name: string): boolean {
  return /^([a-z]:|~)?[\\/]/i.test(name);
}

/**
 * Nothing in one such path tells the pool's folder from a sibling, as `train` from `test`. So all the `names` of a file
 * must bear it out: none knows the pool by its name, and no two would mean one item. They are asked for only when needed.
 */
export function foreignMatcher<Item extends Named>(
  items: Item[],
  names: () => string[],
  folder?: string,
): (name: string) => Item[] {
  const matcher = once(() => borneOut(items, [...new Set(names().filter(isAbsoluteAnywhere))], folder));
  return (name) => (isAbsoluteAnywhere(name) ? matcher()(name) : []);
}

/** By the usual readings first. */
export function matcherAnywhere<Item extends Named>(
  items: Item[],
  names: () => string[],
  folder?: string,
): (name: string) => Item[] {
  const [usual, foreign] = [nameMatcher(items, folder), foreignMatcher(items, names, folder)];
  return (name) => {
    const found = usual(name);
    return found.length > 0 ? found : foreign(name);
  };
}

function borneOut<Item extends Named>(
  items: Item[],
  names: string[],
  folder?: string,
): (name: string) => Item[] {
  const usual = nameMatcher(items, folder);
  if (names.length === 0 || names.some((name) => usual(name).length > 0)) return () => [];

  const byPath = group(items, ({ path }) => ignoringCase(path));
  function byEnding(name: string): Item[] {
    const path = ignoringCase(withSlashes(name));
    for (let slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const found = byPath.get(path.slice(slash + 1));
      if (found) return found;
    }
    return [];
  }
  // Where the folders within the pool agree at all, one that differs has other files.
  const match = names.some((name) => byEnding(name).length > 0)
    ? byEnding
    : (name: string): Item[] => usual(posix.basename(withSlashes(name)));
  const pairs = names.flatMap((name) => {
    const [item, another] = match(name);
    return item && !another ? { name, item } : [];
  });
  const isOneToOne = new Set(pairs.map(({ item }) => item)).size === pairs.length;
  const areOthers = pairs
    .slice(0, FILES_COMPARED)
    .some(({ name, item }) => differHere(withSlashes(name), join(folder ?? item.folder ?? '', item.path)));
  return isOneToOne && !areOthers ? match : () => [];
}

/** A path may be of this machine after all. */
function differHere(...files: string[]): boolean {
  try {
    return new Set(files.map((file) => statSync(file).size)).size > 1;
  } catch {
    return false;
  }
}
