import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import { decode } from '../../src/main/images/decode';
import type { Example } from '../quality/example';
import { unpacked } from './archives';

/** Ten frames each of 400 traffic signs, in the order in which they were taken. */
export function signFrames(): (Example & { sign: number })[] {
  const folder = join(unpacked('photos/sign-bursts.tar.gz'), 'sign-bursts');
  const { data } = Papa.parse<Record<'path' | 'label' | 'sign', string>>(
    readFileSync(join(folder, 'truth.csv'), 'utf8'),
    { header: true, skipEmptyLines: true },
  );
  const names = [...new Set(data.map(({ label }) => label))];
  return data.map(({ path, label, sign }) => ({
    id: `sign-bursts/${path}`,
    label: names.indexOf(label),
    sign: Number(sign),
    pixels: async () => (await decode(await readFile(join(folder, 'images', path)))).pixels,
  }));
}
