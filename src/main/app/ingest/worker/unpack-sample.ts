import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { range } from 'd3-array';
import pMap from 'p-map';
import sharp from 'sharp';
import type { Work } from '../../../common/control/work';
import { packageFile } from '../../../common/files/installation';
import { seeded } from '../../../compute/random';
import { damage } from '../../../images/damage';
import { CONCURRENCY } from '../../../images/decode';
import { toPixels, toSharp, type Pixels } from '../../../images/pixels';
import { sampleLabels } from '../sample-answers';

const SPOILED_SHARE = 0.4;

/** Writes the sample as a user would have it: `labeled/CLASS/` and a `pool/`, part of which is spoiled. */
export async function unpackSample({ folder }: { folder: string }, work: Work): Promise<void> {
  const { classes, labels, labeled: labeledCount } = await sampleLabels();
  const sheet = await toPixels(sharp(packageFile('resources/sample/images.png')), 1);
  const side = sheet.width;
  const advance = work.stage('Unpacking the sample', sheet.height / side);

  const unpack = async (index: number): Promise<void> => {
    let pixels: Pixels = {
      ...sheet,
      height: side,
      data: sheet.data.subarray(index * side ** 2, (index + 1) * side ** 2),
    };
    const random = seeded(0, 'sample', index);
    const labeled = index < labeledCount;
    if (!labeled && random() < SPOILED_SHARE) pixels = await damage(pixels, random);
    const name = `${String(index + 1).padStart(4, '0')}.png`;
    const file = labeled ? join(folder, 'labeled', classes[labels[index]], name) : join(folder, 'pool', name);
    await mkdir(dirname(file), { recursive: true });
    await toSharp(pixels).toFile(file);
    await advance();
  };
  await pMap(range(sheet.height / side), unpack, { concurrency: CONCURRENCY });
}
