import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { centreCrop } from '../../src/main/images/centre-crop';
import { decode } from '../../src/main/images/decode';
import { portableCopyOf } from '../../src/main/images/encode';
import { reshape } from '../../src/main/images/pixels';
import { FIXTURES } from '../support/files';
import { meanDifference } from '../support/numbers';

const read = (name) => readFileSync(join(FIXTURES, 'images', name));

async function differenceFromReference(bytes) {
  const { pixels, width, height } = await decode(bytes);
  expect([width, height]).toEqual([192, 128]);
  const shape = { width: 96, height: 64, channels: pixels.channels };
  const reference = await reshape((await decode(read('reference.png'))).pixels, shape);
  return meanDifference((await reshape(pixels, shape)).data, reference.data);
}

const SAME_PICTURE =
  `exif-3.jpg exif-5.jpg exif-6.jpg exif-8.jpg alpha.png alpha-palette.png photo.heic photo-rotated.heic
  rgb24.bmp palette8.bmp v5-header.bmp really-png.jpg really-webp.jpg really-bmp.jpg`.split(/\s+/);
// These differ a little by nature: print colours are duller, and greys are mixed in several ways.
const NEAR_PICTURE = ['cmyk.jpg', 'grey16.png', 'grey16.tif', 'grey12-in-16.png', 'grey12-in-16.tif'];

test.each([...SAME_PICTURE.map((name) => [name, 2]), ...NEAR_PICTURE.map((name) => [name, 10])])(
  '%s shows the reference picture, and so does its exported copy',
  async (name, tolerance) => {
    expect(await differenceFromReference(read(name))).toBeLessThan(tolerance);
    const copy = await portableCopyOf(read(name));
    expect(await differenceFromReference(copy.bytes)).toBeLessThan(tolerance);
    const { format, exif, orientation } = await sharp(copy.bytes).metadata();
    expect([`image/${format}`, exif, orientation]).toEqual([copy.type, undefined, undefined]);
  },
);

const CROP = { width: 56, height: 56, channels: 3 };

test('a centre crop of any image has the shape asked for, and nothing from outside it', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 3000 }));
  await fc.assert(
    fc.asyncProperty(
      side,
      fc.integer({ min: 1, max: 100 }),
      fc.constantFrom(1, 3),
      async (width, height, channels) => {
        const flat = { width, height, channels, data: new Uint8Array(width * height * channels).fill(200) };
        const { data, ...shape } = await centreCrop(flat, CROP, 64);
        expect([shape, data.length]).toEqual([CROP, 56 * 56 * 3]);
        expect([...new Set(data)]).toEqual([200]);
      },
    ),
  );
});

test('an enlarged centre crop is not shifted', async () => {
  const ramp = { width: 16, height: 16, channels: 1, data: new Uint8Array(256).map((_, i) => 16 * (i % 16)) };
  const { data } = await centreCrop(ramp, { ...CROP, channels: 1 }, 64);
  expect([data[27], data[28]]).toEqual([118, 122]);
});
