import { sort } from 'd3-array';
import { count } from '../../common/messages/words';
import type { Conflict } from '../../domain/batches/ledger';
import type { Item } from '../../domain/items/item';
import { catalogueItems } from '../../store/catalogue';
import type { Database } from '../../store/database';
import { fileOf, itemNamer } from '../../store/items';
import { countUnread } from '../../store/settings';
import { poolSources } from '../../store/sources';
import { returnsOf } from '../receive/returns';

/** What a routine is told that writes an export of the whole project. */
export interface ProjectExport {
  /** To write in. */
  folder: string;
  modelLabels: boolean;
}

/** Every item that the window shows, by name. Outside the pool that is its whole path, since a bare one would be taken for the pool's. */
export function namedItems(db: Database): (Item & { name: string })[] {
  const [pool, nameOf] = [poolSources(db).at(0)?.folder, itemNamer(db)];
  const named = catalogueItems(db).map((item) =>
    Object.assign(item, { name: item.folder === pool ? nameOf(item) : fileOf(item) }),
  );
  return sort(named, ({ name }) => name);
}

export function warningsAboutUnread(db: Database, lacking: string): string[] {
  const unread = countUnread(db);
  return unread > 0
    ? [`About ${count(unread, 'file')} of the pool are not read yet, and have no ${lacking}.`]
    : [];
}

/** Those on which the annotators are tied. */
export function tiedImages(db: Database): Conflict[] {
  return returnsOf(db)
    .conflicts()
    .filter(({ kind }) => kind === 'tie');
}
