import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, type FormatConfig } from 'oxfmt';
import style from '../../../.oxfmtrc.json' with { type: 'json' };

import { cacheFolder } from '../../support/places';

/** docs/benchmarks.md has their gist, and docs/gains.svg is a copy of the chart. */
export const FOLDER = cacheFolder('quality/pages');

/** Returns the page's path. */
export async function writePage(name: string, text: string): Promise<string> {
  const file = join(FOLDER, name);
  await writeFile(file, (await format(file, text, style as FormatConfig)).code);
  return file;
}
