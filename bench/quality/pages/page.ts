import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';

export const FOLDER = join(import.meta.dirname, '../../../docs/quality');

/** Returns the page's path. */
export async function writePage(name: string, text: string): Promise<string> {
  const file = join(FOLDER, name);
  await mkdir(FOLDER, { recursive: true });
  await writeFile(file, await format(text, { ...(await resolveConfig(file)), filepath: file }));
  return file;
}
