import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, type FormatConfig } from 'oxfmt';
import style from '../../../.oxfmtrc.json' with { type: 'json' };

export const FOLDER = join(import.meta.dirname, '../../../docs/quality');

/** Returns the page's path. */
export async function writePage(name: string, text: string): Promise<string> {
  const file = join(FOLDER, name);
  await mkdir(FOLDER, { recursive: true });
  await writeFile(file, (await format(file, text, style as FormatConfig)).code);
  return file;
}
