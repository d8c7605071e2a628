import type { Annotation } from '../../domain/labels/prediction';
import { basename, posix } from 'node:path';
import { groups, sort } from 'd3-array';
import { taskOf } from '../../../tasks';
import { realPathOfNew, sourceNames } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import { frameAt, wholeFileOf } from '../../domain/items/frame';
import type { Catalogue, Item, Marks, NamedItem } from '../../domain/items/item';
import { coarsened } from '../../domain/labels/coverings';
import { classesOf, describeLabel, type Label } from '../../domain/labels/label';
import { identifier, itemsWithKeys } from '../../sources/identify';
import { lastEdit } from '../../store/acts';
import { catalogueItems, copiesOfSettled, foldersOf, framesOf, itemsElsewhere } from '../../store/catalogue';
import type { Database } from '../../store/database';
import { currentDecisions, excludedSettled } from '../../store/decisions';
import { keysIn } from '../../store/export-keys';
import { fileOf, itemNamer, itemsWithIds } from '../../store/items';
import { labeledSummaries, labelsOf, modelLabelsOf, modelLabelSummaries } from '../../store/labels';
import { pendingIds } from '../../store/picks';
import { predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';
import { poolSources } from '../../store/sources';

export function catalogueOf({ db }: Project): Catalogue {
  // A folder outside the pool is named as if it lay beside it.
  const elsewhere = groups(itemsElsewhere(db), ({ folder, path }) =>
    posix.join('..', basename(folder), posix.dirname(path)),
  );
  const sources = poolSources(db);
  const names = sourceNames(sources.map(({ folder }) => folder));
  const folders = [
    ...sources.flatMap((source, place) =>
      (source.isAway ? [] : foldersOf(db, source)).map(({ folder, ids }) => ({
        folder: sources.length > 1 ? posix.join(names[place], folder) : folder,
        ids,
      })),
    ),
    ...elsewhere.map(([folder, items]) => ({ folder, ids: items.map(({ id }) => id) })),
  ];
  return {
    ids: new Blob(folders.map(({ ids }) => Int32Array.from(ids))),
    folders: folders.map(({ folder, ids }) => ({ path: folder, items: ids.length })),
  };
}

export function imagesOf({ db }: Project, { ids }: { ids: number[] }): NamedItem[] {
  return withNames(db, itemsWithIds(db, ids));
}

/** All the frames of an item's clip, in their order. A whole file has none. */
export function framesAround({ db }: Project, { id }: { id: number }): NamedItem[] {
  const frames = itemsWithIds(db, [id]).flatMap(({ folder, path }) =>
    frameAt(path) ? framesOf(db, { folder, path: wholeFileOf(path) }) : [],
  );
  return withNames(
    db,
    sort(frames, ({ path }) => frameAt(path)?.time),
  );
}

function withNames(db: Database, items: Item[]): NamedItem[] {
  const nameOf = itemNamer(db);
  return items.map((item) => ({ ...item, name: nameOf(item) }));
}

/** The one image that each name means: a file, or a path as a table of labels would have it, or an export key. */
export function findImages({ db }: Project, { names }: { names: string[] }): NamedItem[] {
  const items = catalogueItems(db);
  const identify = identifier(itemsWithKeys(db, keysIn(names)), items);
  const byFile = new Map(items.map((item) => [fileOf(item), item.id]));
  const idOf = (name: string): number => {
    const id = byFile.get(realPathOfNew(name));
    const identity = id === undefined ? identify({ names: [name] }) : { id };
    if ('reason' in identity) throw new UserError(`"${name}": ${identity.reason}`);
    return identity.id;
  };
  return withNames(db, itemsWithIds(db, names.map(idOf)));
}

export function marksOf({ db }: Project): Marks {
  return db.transaction((): Marks => {
    const labeled = labeledSummaries(db);
    return {
      labels: labeled.map(({ id, label }) => [id, describeLabel(label)]),
      classes: labeled
        .filter(({ label }) => label.tags.length !== 1 || label.objects.length > 0)
        .map(({ id, label }) => [id, classesOf(label)]),
      modelLabels: modelLabelSummaries(db).map(({ id, label }) => [id, describeLabel(label)]),
      pending: pendingIds(db),
      copies: copiesOfSettled(db),
      ...currentDecisions(db),
      excludedSettled: excludedSettled(db),
      lastEdit: lastEdit(db)?.summary ?? null,
    };
  })();
}

export function annotationsOf(
  { db }: Project,
  { ids, side = Infinity }: { ids: number[]; side?: number },
): Annotation[] {
  const shown = (label: Label | null | undefined): Label | null =>
    label ? { ...label, objects: label.objects.map((object) => coarsened(object, side)) } : null;
  const [task, labels, predictions] = [taskOf(db), labelsOf(db, ids), predictionsOf(db, ids)];
  const guesses = modelLabelsOf(db, ids);
  return ids.map((id) => {
    const prediction = predictions.get(id);
    return {
      id,
      label: shown(labels.get(id)),
      predicted: shown(guesses.get(id) ?? (prediction && task.predicted(prediction))),
    };
  });
}
