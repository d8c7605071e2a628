import { posix } from 'node:path';
import { groups, sort, max, range } from 'd3-array';
import { remembered } from '../../common/control/once';
import { sourceNames } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import {
  type Attribute,
  BURST,
  plainName,
  findAttribute,
  folderLevel,
  PLACES,
} from '../../domain/attributes/attribute';
import { readCondition, type Condition } from '../../domain/attributes/condition';
import { wholeFileOf } from '../../domain/items/frame';
import { burstsFoundIn, burstsOf } from '../../store/bursts';
import { capturedValues } from '../../store/captures';
import { foldersOf } from '../../store/catalogue';
import type { Database } from '../../store/database';
import { idSpan, itemNamer, itemsWithIds, poolFrames } from '../../store/items';
import { metadataColumns } from '../../store/metadata';
import { currentRevision } from '../../store/settings';
import { poolSources } from '../../store/sources';
import { merged, textAttribute, numericAttribute } from './columns';

/** All that any item has a value of: the user's columns first, which take the place of labelpick's own. */
export const attributesOf = remembered(
  currentRevision,
  readAttributes,
  // A transaction may be rolled back, and its revision be used again.
  (db) => !db.inTransaction,
);

function readAttributes(db: Database): Attribute[] {
  const span = idSpan(db);
  const given = metadataColumns(db).map(({ name, kind, texts, data }) => ({ name, kind, texts, data }));
  const { source, levels, clip } = placeAttributes(db, span);
  const own = [...source, ...levels, clip, burstAttribute(db), ...captureAttributes(db, span)];
  const all = own.concat(given).filter(({ data }) => data.some(Number.isFinite));
  const isGiven = (columns: Attribute[]): boolean => columns.some((one) => given.includes(one));
  const namesakes = groups(all, ({ name }) => plainName(name)).map(([, columns]) => columns);
  return sort(namesakes, (columns) => !isGiven(columns)).map((columns) => merged(columns, span));
}

export function requireAttribute(db: Database, name: string): Attribute {
  const found = findAttribute(attributesOf(db), name);
  if ('problem' in found) throw new UserError(found.problem);
  return found;
}

export function requireCondition(...given: Parameters<typeof readCondition>): Condition {
  const condition = readCondition(...given);
  if ('problem' in condition) throw new UserError(condition.problem);
  return condition;
}

/** Whether an item meets them all. */
export function testOf(db: Database, where: string[] = []): (id: number) => boolean {
  const tests = where.map((text) => requireCondition(text, attributesOf(db)).passes);
  return (id) => tests.every((passes) => passes(id));
}

/**
 * The source, if there are several; the levels of folders within it; and the clip. An item that is less deep than a
 * level has its own folder for it. `shared` is how many levels the whole pool has in common.
 */
export function placeAttributes(
  db: Database,
  span: number,
): { source: Attribute[]; levels: Attribute[]; clip: Attribute; shared: number } {
  const sources = poolSources(db);
  const names = sourceNames(sources.map(({ folder }) => folder));
  const folders = sources.flatMap((source, place) =>
    foldersOf(db, source).map(({ folder, ids }) => ({
      source: names[place],
      parts: folder ? folder.split('/') : [],
      ids,
    })),
  );
  type Folder = (typeof folders)[number];
  function* pairsBy(valueIn: (folder: Folder) => string): Generator<[number, string]> {
    for (const folder of folders) {
      const value = valueIn(folder);
      if (value) for (const id of folder.ids) yield [id, value];
    }
  }
  const byFolder = (name: string, valueIn: (folder: Folder) => string): Attribute =>
    textAttribute(name, span, pairsBy(valueIn));
  const nameOf = new Map(
    sources.map(({ folder }, place) => [folder, sources.length > 1 ? names[place] : '']),
  );
  const clips = poolFrames(db).map(({ id, folder, path }): [number, string] => [
    id,
    posix.join(nameOf.get(folder) ?? '', wholeFileOf(path)),
  ]);
  const depth = max(folders, ({ parts }) => parts.length) ?? 0;
  return {
    source: sources.length > 1 ? [byFolder(PLACES.source, ({ source }) => source)] : [],
    levels: range(1, depth + 1).map((level) =>
      byFolder(folderLevel(level), ({ parts }) => parts.slice(0, level).join('/')),
    ),
    clip: textAttribute(PLACES.clip, span, clips),
    shared:
      range(depth).find((level) => folders.some(({ parts }) => parts[level] !== folders[0].parts[level])) ??
      depth,
  };
}

/** A burst has the name of its first item. Naming them takes too long to be done at each label's revision. */
const burstAttribute = remembered(burstsFoundIn, (db) => {
  const [bursts, nameOf] = [burstsOf(db), itemNamer(db)];
  const names = new Map(
    itemsWithIds(db, [...new Set(bursts.values())]).map((item) => [item.id, nameOf(item)]),
  );
  const pairs = [...bursts].map(([id, first]): [number, string] => [id, names.get(first) ?? '']);
  return textAttribute(BURST, idSpan(db), pairs);
});

function captureAttributes(db: Database, span: number): Attribute[] {
  return [
    numericAttribute('Taken', 'time', span, capturedValues(db, 'taken')),
    textAttribute('Camera', span, capturedValues(db, 'camera')),
    numericAttribute('Latitude', 'number', span, capturedValues(db, 'latitude')),
    numericAttribute('Longitude', 'number', span, capturedValues(db, 'longitude')),
  ];
}
