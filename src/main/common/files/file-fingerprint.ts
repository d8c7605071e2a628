import { readFileSync, statSync } from 'node:fs';
import { digest } from '../digest';

/** The status is asked for often, and a table may be long. */
const known = new Map<string, { stamp: string; fingerprint: string }>();

/** Of a file's content. Null if it cannot be found or read. */
export function fileFingerprint(file: string): string | null {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(file);
    const [stamp, last] = [[size, mtimeMs, ctimeMs].join(), known.get(file)];
    if (last?.stamp === stamp) return last.fingerprint;
    const fingerprint = digest(readFileSync(file));
    known.set(file, { stamp, fingerprint });
    return fingerprint;
  } catch {
    return null;
  }
}
