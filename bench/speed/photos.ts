import { mkdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { mean, range } from 'd3-array';
import pMap from 'p-map';
import sharp from 'sharp';
import { seeded } from '../../src/main/compute/random';
import { withNoise } from '../../src/main/images/damage';
import { trashnetFiles } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { runPeer } from '../support/python';
import { rate, report } from './report';

const PHOTOS = 100;
const SIZE = { width: 4000, height: 3000 };
const GRAIN = { width: 500, height: 500, channels: 1 } as const;

/** TrashNet, enlarged and given a sensor's grain so that the files are as large as a camera's. */
export async function timePhotos(): Promise<void> {
  const folder = scratchFolder();
  const pool = join(folder, 'pool');
  mkdirSync(pool);
  const [sources, files] = [trashnetFiles(), range(PHOTOS).map((photo) => join(pool, `${photo}.jpg`))];
  const { data } = withNoise(
    { ...GRAIN, data: new Uint8Array(GRAIN.width * GRAIN.height).fill(128) },
    0.03,
    seeded(0),
  );
  const grain = [{ input: Buffer.from(data), raw: GRAIN, tile: true, blend: 'hard-light' as const }];
  await pMap(
    files,
    (file, photo) =>
      sharp(sources[25 * photo])
        .resize(SIZE)
        .composite(grain)
        .jpeg({ quality: 90 })
        .toFile(file),
    { concurrency: availableParallelism() },
  );

  const { seconds } = await measureCommand([
    'add',
    join(folder, 'project'),
    '--pool',
    pool,
    '--features',
    'builtin',
  ]);
  const peer = runPeer<{ seconds: number }>('photos.py', { folder: pool, cores: availableParallelism() });
  const megabytes = mean(files, (file) => statSync(file).size / 1e6)?.toFixed(1);
  report(`Adding ${PHOTOS} JPEGs of 12 megapixels and ${megabytes} MB`, seconds, rate(PHOTOS, seconds));
  report(
    'CleanVision: its hashes and quality scores',
    peer.seconds,
    `${rate(PHOTOS, peer.seconds)}; ${(peer.seconds / seconds).toFixed(1)} times as long`,
  );
}
