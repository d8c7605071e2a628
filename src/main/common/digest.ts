import { createHash, subtle } from 'node:crypto';

export function digest(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A cache key for anything that JSON can spell. */
export function keyOf(...parts: unknown[]): string {
  return digest(JSON.stringify(parts));
}

/** The same as `digest`, on another thread. */
export async function digestInBackground(content: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', content)).toString('hex');
}
