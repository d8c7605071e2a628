import { createHash, subtle } from 'node:crypto';
import { chunksOf } from './collections/chunks';

export function digest(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A cache key for anything that JSON can spell. */
export function keyOf(...parts: unknown[]): string {
  return digest(JSON.stringify(parts));
}

const WORTH_A_THREAD_BYTES = 1 << 16;

/** The same as `digest`, on another thread unless that would take longer. */
export async function digestInBackground(content: Uint8Array): Promise<string> {
  if (content.length < WORTH_A_THREAD_BYTES) return digest(content);
  return Buffer.from(await subtle.digest('SHA-256', content)).toString('hex');
}

/** The same as `keyOf(values.map(spell))`, for a list whose JSON would be too long for one string. */
export function keyOfList<Value>(values: Value[], spell: (value: Value) => object): string {
  const hash = createHash('sha256').update('[[');
  let comma = '';
  for (const chunk of chunksOf(values, 200)) {
    hash.update(comma + JSON.stringify(chunk.map(spell)).slice(1, -1));
    comma = ',';
  }
  return hash.update(']]').digest('hex');
}
