// The names that images have in a package. They tell a vendor nothing.
import { keyOf } from '../common/digest';
import type { Item } from '../domain/items/item';
import type { Database } from './database';
import { lastOfFormat1 } from './settings';

const KEY_LENGTH = 12;
const KEY = new RegExp(`k[0-9a-f]{${KEY_LENGTH}}(?![0-9a-f])`, 'gi');

const PACKAGED = new RegExp(`\\d{4}-(${KEY.source})[^/]*$`, 'i');

/** Whatever a tool has put around them. */
export function keysIn(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => name.match(KEY) ?? []).map((key) => key.toLowerCase()))];
}

/** The key of a file that is named as in a package: with its place in the order before it. */
export function packagedKeyOf(path: string): string | undefined {
  return PACKAGED.exec(path)?.[1].toLowerCase();
}

export function keyMaker(db: Database) {
  const [salt, last] = [db.value<string>`SELECT salt FROM project`, lastOfFormat1(db)];
  // The letter keeps a spreadsheet from reading a key such as 123e45 as a number.
  const keyFrom = (...parts: unknown[]): string => `k${keyOf(salt, ...parts).slice(0, KEY_LENGTH)}`;
  return {
    /**
     * For the export of a picture that went out `turn` times before. So a key names both, and yet can be found again
     * from the picture alone by a project that has lost the export.
     */
    forExport: (hash: string, turn: number) => keyFrom(hash, turn),
    /** In a dataset. An item from format 1 keeps the key that it had there, in packages too. */
    forItem: ({ id, hash }: Pick<Item, 'id' | 'hash'>) => (id <= last.item ? keyFrom(id) : keyFrom(id, hash)),
  };
}
