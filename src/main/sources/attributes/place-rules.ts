/* Rules about where a file lies: its source, its folders or its clip. */

import { basename } from 'node:path';
import { range } from 'd3-array';
import { folderLevel, PLACES } from '../../domain/attributes/attribute';
import type { Condition } from '../../domain/attributes/condition';
import { frameAt } from '../../domain/items/frame';
import type { Item } from '../../domain/items/item';
import type { Database } from '../../store/database';
import { itemsWithIds, markedIds } from '../../store/items';
import { textAttribute } from './columns';
import { placeAttributes, requireCondition } from './item-attributes';
import { poolFiles } from './pool-files';

/** A level of folders that the pool no longer has is one in which no file lies. */
export function placeCondition(db: Database, text: string, name: string): Condition {
  const { span } = poolFiles(db);
  const { source, levels, clip } = placeAttributes(db, span);
  const attribute = [...source, ...levels, clip].find((place) => place.name === name);
  return requireCondition(text, [attribute ?? textAttribute(name, span, [])], { isLasting: true });
}

/** The pool's files that are in the place now. */
export function inPlace(db: Database, text: string, name: string): number[] {
  const [{ span, isInPool }, { passes }] = [poolFiles(db), placeCondition(db, text, name)];
  return range(span).filter((id) => isInPool[id] && passes(id));
}

/** The labeled and sent files outside the pool that have such a place in their own folder, which may be a former pool. */
export function inPlaceElsewhere(db: Database, text: string, name: string): number[] {
  const [{ span, isInPool }, { labeled, sent }] = [poolFiles(db), markedIds(db)];
  const ids = [...new Set([...labeled, ...sent])].filter((id) => !isInPool[id]);
  const places = itemsWithIds(db, ids).flatMap((item): [number, string][] => {
    const place = placeOf(item, name);
    return place ? [[item.id, place]] : [];
  });
  return ids.filter(requireCondition(text, [textAttribute(name, span, places)], { isLasting: true }).passes);
}

function placeOf({ folder, path }: Item, name: string): string | undefined {
  if (name === PLACES.source) return basename(folder);
  if (name === PLACES.clip) return frameAt(path)?.clip;
  const folders = path.split('/').slice(0, -1);
  const level = range(1, folders.length).find((each) => folderLevel(each) === name);
  return folders.slice(0, level).join('/');
}
