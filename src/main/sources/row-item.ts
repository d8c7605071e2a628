import { hash } from 'node:crypto';
import type { FoundImage } from '../store/items';

/** A third of SHA-256 is ample, and a million rows' hashes are held in several places. */
const HASH_LENGTH = 22;

/** A row of features has no bytes of its own, so its name is what identifies it. */
export function rowItem(name: string): FoundImage {
  return {
    path: name,
    hash: hash('sha256', name, 'buffer').toString('hex', 0, HASH_LENGTH / 2),
    width: 0,
    height: 0,
  };
}
