// Which image an answer is about, and which class it means. What is in doubt is reported, never guessed.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { group } from 'd3-array';
import { someOf } from '../../common/words';
import type { Item } from '../../store/items';
import { EXPORT_KEY } from '../../store/settings';
import { nameMatcher } from '../match-names';

export type Identity = { id: number } | { reason: string };

export function keysIn(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => name.match(EXPORT_KEY) ?? []).map((key) => key.toLowerCase()))];
}

/** By export key if it has one of `sent`, and otherwise by its name among `items`. */
export function identifier(
  sent: Map<string, number>,
  items: Item[],
  folder: string,
): (names: string[]) => Identity {
  const match = nameMatcher(items, folder);
  return (names) => {
    const keys = keysIn(names);
    const own = keys.flatMap((key) => sent.get(key) ?? []);
    if (own.length > 1)
      return { reason: 'Its file and its key are of different images. Was a column sorted alone?' };
    if (own.length === 1) return { id: own[0] };

    const found =
      readingsOf(names.at(0) ?? '')
        .map(match)
        .find(({ length }) => length > 0) ?? [];
    if (found.length === 1) return { id: found[0].id };
    if (found.length > 1)
      return {
        reason: `It could be any of ${someOf(found.map(({ path }) => path))}. Give its path within the pool.`,
      };
    return {
      reason:
        keys.length > 0
          ? 'Its key is not of any batch of this project.'
          : 'No readable image in the pool has this name.',
    };
  };
}

/** The name as it is, and then without what a tool adds: an address, or the folder and prefix of an upload. */
function readingsOf(name: string): string[] {
  const [, local] = /^\/data\/local-files\/\?d=(.*)/.exec(name) ?? [];
  const [, uploaded] = /upload\/\d+\/[0-9a-f]{8}-(.*)/.exec(name) ?? [];
  const [, scheme, online] = /^(\w{2,}):\/\/[^/]+\/([^?#]*)/.exec(name) ?? [];
  const path = scheme === 's3' ? online : unescape(local ?? uploaded ?? online ?? '');
  if (!path) return [name];
  // The folders above the pool are a bucket's or a server's, so each shorter ending is tried.
  const parts = posix.normalize(path.replaceAll('\\', '/')).split('/');
  return [name, ...parts.map((_, cut) => parts.slice(cut).join('/'))];
}

/** A class as it was typed is the known one that differs only in case, spacing or a spreadsheet's apostrophe. */
export function classResolver(known: string[]): (typed: string) => string {
  const loosely = (name: string): string =>
    name
      .normalize('NFC')
      .trim()
      .replace(/^'(?=[=+\-@])/, '')
      .toLowerCase();
  const [exact, spellings] = [new Set(known), group(known, loosely)];
  return (typed) => {
    const [only, second] = spellings.get(loosely(typed)) ?? [];
    if (exact.has(typed)) return typed;
    return only === undefined || second !== undefined ? typed.trim() : only;
  };
}
