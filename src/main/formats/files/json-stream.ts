// JSON that is parsed as it is read, since a string cannot pass 512 MB.
import { getHeapStatistics } from 'node:v8';
import { parseChunked } from '@discoveryjs/json-ext';
import { UserError } from '../../common/messages/errors';
import { size } from '../../common/messages/words';

/**
 * Sees each record: a value of the list that the file is, or of a list under one of its keys. If it returns true, it
 * has taken the record, whose place then holds null. So a file of any size can pass through.
 */
export type Sieve = (record: unknown, key?: string) => boolean;

/** What is made of a tree takes as much memory again. */
const SHARE_OF_HEAP = 0.5;
/** From here on, the start of a file tells what the whole will take. */
const TELLING_CHARACTERS = 128e6;

const NUMBER_AS_KEY = /"(\d+)"(?=\s*:\s*[[{])/g;
const MARK = '\uFDD0';

/** One value, or one for each line of JSON Lines. */
export async function parseStream(
  text: AsyncIterable<string>,
  file: { name: string; bytes: number },
  sieve: Sieve = () => false,
): Promise<unknown[]> {
  const [values, seen] = [[] as unknown[], new Map<string | undefined, number>()];
  const before = getHeapStatistics().used_heap_size;
  let [isMarked, isHeld] = [false, true];

  /**
   * The parser goes on in the last key of an object, but JavaScript sorts keys that are numbers. A mark keeps them
   * in order until they are parsed. The text is cut where an object ends, which leaves each such key whole, and
   * each list of numbers: one that is joined from parts makes V8 store them all at three times the size.
   */
  async function* marked(): AsyncGenerator<string> {
    const mark = (part: string): string =>
      part.replace(NUMBER_AS_KEY, (_, digits: string) => ((isMarked = true), `"${MARK}${digits}"`));
    let rest = '';
    for await (const chunk of text) {
      const cut = chunk.lastIndexOf('}') + 1 || chunk.lastIndexOf(',') + 1;
      if (cut > 0) yield mark(rest + chunk.slice(0, cut));
      rest = cut > 0 ? chunk.slice(cut) : rest + chunk;
    }
    yield mark(rest);
  }
  const restored = (value: unknown): unknown => (isMarked ? unmarked(value) : value);

  /** While the file is being read, a list's last record may be unfinished. */
  function sift(root: unknown, unfinished: 0 | 1): void {
    const lists = Array.isArray(root) ? [[undefined, root] as const] : Object.entries(root ?? {});
    for (const [key, list] of lists) {
      if (!Array.isArray(list)) continue;
      let place = seen.get(key) ?? 0;
      for (; place < list.length - unfinished; place++)
        if (sieve(restored(list[place]), key)) [list[place], isHeld] = [null, false];
      seen.set(key, place);
    }
  }

  await parseChunked(marked(), {
    mode: 'auto',
    onChunk(_, chunk, __, { currentRootValue, consumed }) {
      if (chunk === null) return;
      if (values.length === 0) sift(currentRootValue, 1);
      requireRoom(file, before, isHeld && consumed > TELLING_CHARACTERS ? file.bytes / consumed : 1);
    },
    onRootValue(value) {
      if (values.length === 0) sift(value, 0);
      values.push(restored(value));
    },
  });
  return values;
}

function unmarked(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.some((part) => part instanceof Object) ? value.map(unmarked) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key.replace(MARK, ''), unmarked(part)]),
  );
}

/** `growth` is how many times the memory that it has taken so far it will take in all. */
function requireRoom({ name }: { name: string }, before: number, growth: number): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if ((used - before) * growth > SHARE_OF_HEAP * limit)
    throw new UserError(
      `${name} needs more than the ${size(limit)} of memory that a job has on this machine. Split it into several files.`,
    );
}
