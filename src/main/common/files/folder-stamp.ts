import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Advance } from '../control/work';
import { kindByName } from './file-names';
import { walkFolder, whyNotOpened } from './walk';

const FILES_AT_ONCE = 256;

/** Differs once a file that a scan looks at has come, gone or been written to. */
export async function stampOfFolder(folder: string, advance: Advance): Promise<string> {
  const hash = createHash('sha256').update(folder);
  let stamps: string[] = [];
  for await (const { path, problem } of walkFolder(folder)) {
    if (kindByName(path) === 'companion') continue;
    if (stamps.push(`${path}\0${problem ?? stampOfFile(folder + sep + path)}\0`) < FILES_AT_ONCE) continue;
    hash.update(stamps.join(''));
    stamps = [];
    await advance(FILES_AT_ONCE);
  }
  return hash.update(stamps.join('')).digest('hex');
}

/** To ask on another thread takes five times as long. */
function stampOfFile(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(file);
    return `${size} ${Math.round(1000 * mtimeMs)} ${Math.round(1000 * ctimeMs)}`;
  } catch (error) {
    return whyNotOpened(error);
  }
}
