// Clips whose frames show their own numbers.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { range } from 'd3-array';
import sharp from 'sharp';
import { once } from '../../src/main/common/control/once';
import { findFfmpeg } from '../../src/main/images/clips/ffmpeg';
import { lacking } from './lacking';

export const [WIDTH, HEIGHT, BITS] = [160, 96, 10];

export function needFfmpeg(skip) {
  if (!findFfmpeg()) skip(lacking('The tests of video need ffmpeg on the PATH.'));
}

/** A column of stripes for each bit, under a white band that shows which way is up. */
export function numberedFrame(number) {
  return Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
    if (y < HEIGHT / 4 || y >= (3 * HEIGHT) / 4) return y < HEIGHT / 4 ? 255 : 0;
    return (number >> Math.floor((BITS * x) / WIDTH)) & 1 ? 230 : 30;
  });
}

/** NaN if it is not upright. */
export async function numberIn(image) {
  const cells = await sharp(image)
    .greyscale()
    .resize(3 * BITS, 12, { fit: 'fill' })
    .raw()
    .toBuffer();
  const isLight = (row, bit) => cells[3 * BITS * row + 3 * bit + 1] > 128;
  if (!range(BITS).every((bit) => isLight(1, bit) && !isLight(10, bit))) return NaN;
  return range(BITS).reduce((number, bit) => number + (isLight(6, bit) << bit), 0);
}

/** The time of a frame, in milliseconds. The gaps run up to 220, and every sixth frame shares its millisecond with the next. */
export const unevenTime = (number) => 140 * number + 60 * (number % 3) + 20 * (number % 2);
export const UNEVEN = ['settb=1/1000', "setpts='140*N+60*mod(N,3)+20*mod(N,2)'"];

const timingOption = once(() =>
  spawnSync(findFfmpeg(), ['-fps_mode', 'passthrough', '-version']).status === 0 ? '-fps_mode' : '-vsync',
);

export function encodeClip(
  file,
  frames,
  { width = WIDTH, height = HEIGHT, filters = [], options = [] } = {},
) {
  mkdirSync(dirname(file), { recursive: true });
  execFileSync(
    findFfmpeg(),
    [
      ...[
        '-y',
        '-v',
        'error',
        '-f',
        'rawvideo',
        '-pix_fmt',
        'gray',
        '-s',
        `${width}x${height}`,
        '-r',
        '10',
        '-i',
        '-',
      ],
      ...[
        '-vf',
        [...filters, 'format=yuv420p'].join(),
        timingOption(),
        'passthrough',
        ...options,
        `file:${file}`,
      ],
    ],
    { input: Buffer.concat(frames) },
  );
  return file;
}

/** Ten frames a second, unless a filter times them. */
export function numberedClip(file, length, { first = 0, ...how } = {}) {
  return encodeClip(file, range(first, first + length).map(numberedFrame), how);
}

/** As a phone that is held upright saves it: on its side, with a matrix that turns it, and at an uneven rate. */
export function phoneClip(file, length) {
  numberedClip(file, length, {
    filters: ['transpose=cclock', ...UNEVEN],
    options: [
      '-enc_time_base',
      '1/1000',
      '-c:v',
      'libx264',
      '-x264-params',
      'bframes=3:b-adapt=0:keyint=24:scenecut=0:open-gop=1',
    ],
  });
  const bytes = readFileSync(file);
  const matrix = bytes.lastIndexOf('tkhd') + 44;
  [0, 1, 0, -1, 0].forEach((value, place) => bytes.writeInt32BE(value << 16, matrix + 4 * place));
  writeFileSync(file, bytes);
  return file;
}
