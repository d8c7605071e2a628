import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { finish } from '../../src/main/api/contract';
import { findFfmpeg } from '../../src/main/images/clips/ffmpeg';
import { unpacked } from '../support/archives';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { report, timed } from './report';

const SECONDS = 20;
const SHAPES = {
  'one clip of four minutes': { clips: 1, loops: 12 },
  '12 clips of 20 s': { clips: 12, loops: 1 },
};

/**
 * Photographs with a sensor's noise, as 1080p H.264 at 30 frames a second. The frames' features are timed as the
 * adding of the same frames, saved small as PNG.
 */
export async function timeVideo(): Promise<void> {
  const folder = scratchFolder();
  const ffmpeg = (...args: string[]): unknown =>
    execFileSync(findFfmpeg() ?? 'ffmpeg', ['-nostdin', '-v', 'error', ...args]);
  const piece = join(folder, 'piece.mp4');
  const photos = join(unpacked('boxes/aquarium.tar.gz'), 'aquarium/images/*.jpg');
  const filters = 'scale=1920:1080,setsar=1,fps=30,noise=alls=4:allf=t,format=yuv420p';
  ffmpeg(
    '-framerate',
    '1',
    '-reinit_filter',
    '0',
    '-pattern_type',
    'glob',
    '-i',
    photos,
    '-t',
    String(SECONDS),
    '-vf',
    filters,
    '-preset',
    'veryfast',
    '-b:v',
    '8M',
    piece,
  );

  for (const [name, { clips, loops }] of Object.entries(SHAPES)) {
    const [pool, stills] = ['clips', 'stills'].map((kind) => join(folder, name, kind));
    for (const made of [pool, stills]) mkdirSync(made, { recursive: true });
    for (let clip = 0; clip < clips; clip++) {
      const file = join(pool, `${clip}.mp4`);
      ffmpeg(
        '-stream_loop',
        String(loops - 1),
        '-i',
        piece,
        '-c',
        'copy',
        '-metadata',
        `title=${'-'.repeat(clip + 1)}`,
        file,
      );
      // With noise of their own, or the same picture would be described only once.
      ffmpeg(
        '-i',
        file,
        '-vf',
        `fps=1,scale=-1:256,noise=alls=2:allf=t:all_seed=${clip}`,
        join(stills, `${clip}-%d.png`),
      );
    }
    const add = (images: string) =>
      withEngine((api) =>
        timed(() => finish(api.add({ project: `${images}.labelpick`, pool: images, features: 'dinov2' }))),
      );
    const [decoding] = await timed(async () =>
      readdirSync(pool).map((file) => ffmpeg('-i', join(pool, file), '-f', 'null', '-')),
    );
    const [[features], [seconds, { items }]] = [await add(stills), await add(pool)];
    report(
      `Adding ${name}, which give ${items} frames`,
      seconds,
      `${(seconds / (decoding + features)).toFixed(2)} times the two below`,
    );
    report('Peer: ffmpeg, decoding and nothing else', decoding);
    report('Adding the frames as images', features);
  }
}
