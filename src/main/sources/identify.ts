// Which image an entry of a file is about. What is in doubt is reported, never guessed.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { group, range } from 'd3-array';
import { once } from '../common/control/once';
import { foreignMatcher, isAbsoluteAnywhere } from '../common/files/foreign-paths';
import { describeNamesakes, fileMatcher, nameMatcher } from '../common/files/match-names';
import type { Item } from '../domain/items/item';
import type { Answer } from '../formats/answers/answers';
import { itemsElsewhere } from '../store/catalogue';
import type { Database } from '../store/database';
import { keyMaker, keysIn, packagedKeyOf } from '../store/export-keys';
import { itemsIn } from '../store/items';
import { sentPicks } from '../store/picks';
import { poolSources } from '../store/sources';

export type Identity = { id: number; isForeign?: true } | { reason: string };

/** How often a picture may have gone out, as far as the search for a lost export goes. */
const TURNS_TRIED = 4;
/** Label Studio's COCO, YOLO and VOC exports put eight hexadecimal digits before each name. A date or a counter is not that. */
const EXPORTED = /(?:^|[/\\])(?!(?:00|19|20)\d{6})[0-9a-f]{8}(?:-|__)([^/\\]+)$/;

/**
 * The items that these export keys are of. After a crash, or in a backup that was restored, a package may have no
 * batch. Its keys are then made again from the pool's pictures.
 */
export function itemsWithKeys(db: Database, keys: string[]): Map<string, number> {
  const [wanted, found] = [new Set(keys), new Map<string, number>()];
  const offer = (key: string, id: number): unknown => wanted.delete(key) && found.set(key, id);
  if (wanted.size > 0) for (const { key, itemId } of sentPicks(db)) offer(key, itemId);
  if (wanted.size === 0) return found;
  const maker = keyMaker(db);
  for (const item of poolSources(db).flatMap((source) => itemsIn(db, source))) {
    offer(maker.forItem(item), item.id);
    for (const turn of range(TURNS_TRIED)) offer(maker.forExport(item.hash, turn), item.id);
  }
  return found;
}

/** Those of these files that are copies from one of the project's own packages. */
export function packagedCopies(db: Database, paths: string[]): Set<string> {
  const own = itemsWithKeys(
    db,
    paths.flatMap((path) => packagedKeyOf(path) ?? []),
  );
  return new Set(own.size > 0 ? paths.filter((path) => own.has(packagedKeyOf(path) ?? '')) : []);
}

/** By export key if it has one of `sent`, and otherwise by its name among `items`. With all the `entries` of its file, that may be a path of another machine. */
export function identifier(
  sent: Map<string, number>,
  items: Pick<Item, 'id' | 'folder' | 'path'>[],
  entries: Pick<Answer, 'names'>[] = [],
): (entry: Pick<Answer, 'names' | 'fallback'>) => Identity {
  const match = nameMatcher(items);
  const foreign = foreignMatcher(items, () => entries.map(({ names }) => names.at(0) ?? ''));
  const uploads = once(() => group(items, ({ path }) => asUploaded(posix.basename(path))));
  const uploadedStems = once(() => group(items, ({ path }) => asUploaded(posix.parse(path).name)));
  function bearersOf(name: string): typeof items {
    const [, uploaded] = /upload\/(?:\d+\/)?[0-9a-f]{8,}-(.*)/.exec(name) ?? [];
    const readings = readingsOf(name).map(match);
    if (uploaded !== undefined)
      readings.splice(1, 0, uploads().get(asUploaded(unescape(uploaded))) ?? [], match(unescape(uploaded)));
    const found = readings.find(({ length }) => length > 0);
    if (found) return found;
    const [, exported] = EXPORTED.exec(name) ?? [];
    return (exported && (uploads().get(exported) ?? uploadedStems().get(exported))) || [];
  }
  return ({ names, fallback }) => {
    const keys = keysIn(names);
    const own = [...new Set(keys.flatMap((key) => sent.get(key) ?? []))];
    if (own.length > 1)
      return { reason: 'Its file and its key are of different images. Was a column sorted alone?' };
    if (own.length === 1) return { id: own[0] };

    const named = bearersOf(names.at(0) ?? '');
    const found =
      named.length > 0 || fallback === undefined ? named : byFolders(bearersOf(fallback), names.at(0) ?? '');
    if (found.length === 1) return { id: found[0].id };
    const [moved, another] = found.length === 0 && keys.length === 0 ? foreign(names.at(0) ?? '') : [];
    if (moved && !another) return { id: moved.id, isForeign: true };
    if (found.length > 1)
      return {
        reason: `It could be any of ${describeNamesakes(found)}. Give its path within the pool.`,
      };
    return {
      reason:
        keys.length > 0
          ? 'Its key is not of any batch of this project.'
          : 'No readable image in the pool has this name.',
    };
  };
}

/** Finds the files that one of a table's `names` could mean. The pool is asked first, so that a bare name is in no doubt for a labeled image's sake. */
export function poolFirstMatcher(
  db: Database,
  pool: Item[],
  names: () => string[],
): (name: string) => Item[][] {
  const inPool = new Set(pool.map(({ id }) => id));
  const foreign = once(() => fileMatcher(pool, (files) => foreignMatcher(files, names)));
  const matchers = [
    fileMatcher(pool),
    fileMatcher(itemsElsewhere(db).filter(({ id }) => !inPool.has(id))),
    (name: string) => (isAbsoluteAnywhere(name) ? foreign()(name) : []),
  ];
  return (name) => matchers.reduce<Item[][]>((found, next) => (found.length > 0 ? found : next(name)), []);
}

/** Of several files with one name, those in the folders that `name` ends in, as it does under an archive's own folder. */
function byFolders<Named extends { path: string }>(namesakes: Named[], name: string): Named[] {
  if (namesakes.length < 2) return namesakes;
  const own = namesakes.filter(
    ({ path }) => path.includes('/') && posix.dirname(name).endsWith(`/${posix.dirname(path)}`),
  );
  return own.length > 0 ? own : namesakes;
}

/** Label Studio stores an upload under Django's safe name: spaces become underscores, and most signs go. */
function asUploaded(name: string): string {
  return name
    .normalize('NFC')
    .trim()
    .replaceAll(' ', '_')
    .replace(/[^-\p{L}\p{N}_.]/gu, '');
}

/** The name as it is, and then without the address that a tool has made of it. */
function readingsOf(name: string): string[] {
  const [, local] = /^\/data\/local-files\/\?d=(.*)/.exec(name) ?? [];
  const [, served, within = ''] = /^\/data\/(?!upload\/)([^/?]+)(?:\?d=(.*))?$/.exec(name) ?? [];
  const [, scheme, online] = /^(\w{2,}):\/\/[^/]+\/([^?#]*)/.exec(name) ?? [];
  const path = scheme === 's3' ? online : unescape(local ?? online ?? (served ? `${within}/${served}` : ''));
  if (!path) return [name];
  // The folders above the pool are a bucket's or a server's, so each shorter ending is tried.
  const parts = posix.normalize(path.replaceAll('\\', '/')).split('/');
  return [name, ...parts.map((_, cut) => parts.slice(cut).join('/'))];
}
