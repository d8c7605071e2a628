import { opendirSync } from 'node:fs';
import type { Item } from '../domain/items/item';
import { type Database, inTransaction } from '../store/database';
import { NO_FOLDER, poolSources, setAway } from '../store/sources';

/** A disk that is not connected often leaves an empty folder behind. */
export function isAway(folder: string): boolean {
  if (folder === NO_FOLDER) return false;
  try {
    const entries = opendirSync(folder);
    const first = entries.readSync();
    entries.closeSync();
    return first === null;
  } catch {
    return true;
  }
}

/** Takes the folders that are away out of the choice, and puts those back that have returned. With all away, none gives way. */
export function noteAbsences(db: Database): void {
  const sources = poolSources(db);
  const away = sources.map(({ folder }) => folder).filter(isAway);
  const wanted = away.length < sources.length ? away : [];
  if (sources.some((source) => Boolean(source.isAway) !== wanted.includes(source.folder)))
    inTransaction(db, () => setAway(db, wanted));
}

/** Those whose folders are there now. */
export function atHand<Placed extends Pick<Item, 'folder'>>(items: Placed[]): Placed[] {
  const away = new Set([...new Set(items.map(({ folder }) => folder))].filter(isAway));
  return items.filter(({ folder }) => !away.has(folder));
}
