import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { PNG } from 'pngjs';
import { decode } from '../../src/main/images/decode';
import { unpacked } from '../support/archives';
import type { Example } from './example';

const NO_OBJECTS = ['background', 'void'];

/** An image's tags are the classes that fill more than `leastShare` of its mask. */
export function tagsOfMasks(name: string, leastShare = 0): Example[] {
  const folder = join(unpacked(`masks/${name}.tar.gz`), name);
  const classes = readFileSync(join(folder, 'classes.txt'), 'utf8').trim().split('\n');
  return readdirSync(join(folder, 'images')).map((file) => {
    const { data } = PNG.sync.read(readFileSync(join(folder, 'masks', `${parse(file).name}.png`)));
    const shares = new Float64Array(256);
    for (let at = 0; at < data.length; at += 4) shares[data[at]] += 4 / data.length;
    return {
      id: join(name, file),
      label: 0,
      tags: classes.filter((tag, place) => shares[place] > leastShare && !NO_OBJECTS.includes(tag)),
      pixels: async () => (await decode(await readFile(join(folder, 'images', file)))).pixels,
    };
  });
}
