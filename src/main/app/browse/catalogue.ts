import { basename, posix } from 'node:path';
import { groups } from 'd3-array';
import { UserError } from '../../common/errors';
import { realPathOfNew } from '../../common/paths';
import type { Annotation, Catalogue, Item, Marks } from '../../domain/item';
import type { Label } from '../../domain/label';
import type { Contents } from '../../domain/task';
import { identifier, itemsWithKeys } from '../../sources/identify';
import { lastEdit } from '../../store/acts';
import { catalogueItems, copiesOfSettled, itemsElsewhere, poolFolders } from '../../store/catalogue';
import { currentDecisions } from '../../store/decisions';
import { keysIn } from '../../store/export-keys';
import { fileOf, itemsWithIds } from '../../store/items';
import { labeledItems, labelsOf, modelLabeledItems } from '../../store/labels';
import { pendingIds } from '../../store/picks';
import { predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';
import { poolSource } from '../../store/sources';
import { taskOf } from '../../tasks';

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

export function imagesOf({ db }: Project, { ids }: { ids: number[] }): Item[] {
  return itemsWithIds(db, ids);
}

/** The one image that each name means: a file, or a path as a table of labels would have it, or an export key. */
export function findImages({ db }: Project, { names }: { names: string[] }): Item[] {
  const items = catalogueItems(db);
  const identify = identifier(itemsWithKeys(db, keysIn(names)), items, poolSource(db)?.folder ?? '');
  const byFile = new Map(items.map((item) => [fileOf(item), item.id]));
  const idOf = (name: string): number => {
    const id = byFile.get(realPathOfNew(name));
    const identity = id === undefined ? identify({ names: [name] }) : { id };
    if ('reason' in identity) throw new UserError(`"${name}": ${identity.reason}`);
    return identity.id;
  };
  return itemsWithIds(db, names.map(idOf));
}

export function marksOf({ db }: Project): Marks {
  return db.transaction((): Marks => {
    const [task, labeled] = [taskOf(db), labeledItems(db)];
    return {
      labels: labeled.map(({ id, label }) => [id, task.describe(label)]),
      classes: task.isSingle ? [] : labeled.map(({ id, label }) => [id, task.contentsOf(label).classes]),
      modelLabels: modelLabeledItems(db).map(({ id, label }) => [id, task.describe(label)]),
      pending: pendingIds(db),
      copies: copiesOfSettled(db),
      ...currentDecisions(db),
      lastEdit: lastEdit(db)?.summary ?? null,
    };
  })();
}

export function annotationsOf({ db }: Project, { ids }: { ids: number[] }): Annotation[] {
  const [task, labels, predictions] = [taskOf(db), labelsOf(db, ids), predictionsOf(db, ids)];
  const contentsOf = (label: Label | null | undefined): Contents | null =>
    label == null ? null : task.contentsOf(label);
  return ids.map((id) => {
    const prediction = predictions.get(id);
    return {
      id,
      label: contentsOf(labels.get(id)),
      predicted: contentsOf(prediction && task.predicted(prediction)),
    };
  });
}
