import { basename, posix } from 'node:path';
import { groups } from 'd3-array';
import { pendingIds } from '../../store/picks';
import { copiesOfSettled, itemsElsewhere, poolFolders } from '../../store/catalogue';
import { currentDecisions } from '../../store/decisions';
import { lastEdit } from '../../store/edits';
import { labeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import type { Catalogue, Marks } from '../contract';

export function catalogueOf({ db }: Project): Catalogue {
  // A folder outside the pool is named as if it lay beside it.
  const elsewhere = groups(itemsElsewhere(db), ({ folder, path }) =>
    posix.join('..', basename(folder), posix.dirname(path)),
  );
  const folders = [
    ...poolFolders(db),
    ...elsewhere.map(([folder, items]) => ({ folder, ids: items.map(({ id }) => id) })),
  ];
  return {
    ids: new Blob(folders.map(({ ids }) => Int32Array.from(ids))),
    folders: folders.map(({ folder, ids }) => ({ path: folder, items: ids.length })),
  };
}

export function marksOf({ db }: Project): Marks {
  return db.transaction((): Marks => ({
    labels: labeledItems(db).map((item) => [item.id, item.class]),
    pending: pendingIds(db),
    copies: copiesOfSettled(db),
    ...currentDecisions(db),
    lastEdit: lastEdit(db),
  }))();
}
