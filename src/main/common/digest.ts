import { createHash } from 'node:crypto';

export function digest(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A cache key for anything that JSON can spell. */
export function keyOf(...parts: unknown[]): string {
  return digest(JSON.stringify(parts));
}
