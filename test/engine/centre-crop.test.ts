import fc from 'fast-check';
import { expect, test } from 'vitest';
import { centreCrop } from '../../bench/support/centre-crop';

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
