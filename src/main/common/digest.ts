import { createHash, subtle } from 'node:crypto';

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
