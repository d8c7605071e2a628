// One scene in every sample type and count of bands. Each must come out as a picture that shows it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extent, mean, range } from 'd3-array';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seeded } from '../../src/main/compute/random';
import { decode } from '../../src/main/images/decode';
import { portableCopyOf } from '../../src/main/images/encode';
import { toGrey, toPixels, toSharp } from '../../src/main/images/pixels';
import { openSqlite } from '../../src/main/store/sqlite';
import { imagesIn, startEngine } from '../support/engine';
import { FIXTURES, newFolder, write } from '../support/files';
import { bmp, HEIGHT, netpbm, samplesOf, SCENE, tiff, WIDTH } from '../support/image-files';

const { api, run, cli, engine } = startEngine();
const between = (low, high) => (value) => low + value * (high - low);
const [byte, three] = [between(0, 255), (band) => [band, band, band]];
const raw = (data) =>
  sharp(data, { raw: { width: WIDTH, height: HEIGHT, channels: data.length / SCENE.length } });
const withHole = (band, fill) => (value, at) =>
  at >= 16 * 8 && value === 0 && at % WIDTH > 20 ? fill : band(value);
const thermal = tiff(samplesOf(Uint16Array, between(29_300, 30_300)));

async function asMif1(image) {
  const bytes = await image.avif({ lossless: true }).toBuffer();
  bytes.write('mif1', 8);
  return bytes;
}

const AS_THEY_ARE = {
  'floats from 0 to 1': tiff(samplesOf(Float32Array, between(0, 1))),
  'doubles from 0 to 255, deflated': tiff(samplesOf(Float64Array, byte), { 259: [8] }),
  '12 bits in 32': tiff(samplesOf(Uint32Array, between(0, 4095))),
  'white as zero': tiff(samplesOf(Float32Array, between(1, 0)), { 262: [0] }),
  'infrared as a fourth band': tiff(
    samplesOf(Uint8Array, ...three(byte), () => 20),
    { 262: [2], 338: [0] },
  ),
  'a fourth band that is not declared': tiff(
    samplesOf(Uint8Array, ...three(byte), () => 20),
    { 262: [2] },
  ),
  'five bands': tiff(
    samplesOf(
      Uint16Array,
      ...three(between(0, 4095)),
      () => 9,
      () => 60_000,
    ),
    { 338: [0, 0, 0, 0] },
  ),
  'two bands': tiff(
    samplesOf(Uint8Array, byte, () => 3),
    { 338: [0] },
  ),
  ZSTD: tiff(samplesOf(Uint8Array, ...three(byte)), { 259: [50_000], 262: [2] }),
  'a BMP with a spare byte': bmp({ isTopDown: false }),
  'a BMP from the top down': bmp({ isTopDown: true }),
  PPM: netpbm(6, 255, samplesOf(Uint8Array, ...three(byte))),
  'PGM as text': netpbm(2, 100, SCENE.map((value) => Math.round(100 * value)).join(' ')),
  'PGM of 16 bits': netpbm(
    5,
    65_535,
    Buffer.from(samplesOf(Uint16Array, between(0, 65_535)).buffer).swap16(),
  ),
  'AVIF with the brand mif1': await asMif1(raw(samplesOf(Uint8Array, ...three(byte)))),
  'an alpha that hides everything': await raw(samplesOf(Uint8Array, ...three(byte), () => 0))
    .png()
    .toBuffer(),
};
const STRETCHED = {
  'degrees as floats': tiff(samplesOf(Float32Array, between(18, 32))),
  'signed heights': tiff(samplesOf(Int16Array, between(-400, 2500))),
  'signed bytes': tiff(samplesOf(Int8Array, between(-100, 100))),
  'large counts': tiff(samplesOf(Uint32Array, between(1e6, 3e8))),
  'a narrow band of 16 bits': thermal,
  'the same as PNG': await raw(samplesOf(Uint16Array, between(7800, 8150)))
    .toColourspace('grey16')
    .png()
    .toBuffer(),
  'holes of NaN': tiff(samplesOf(Float32Array, withHole(between(18, 32), NaN))),
  'holes that are declared': tiff(samplesOf(Int16Array, withHole(between(100, 200), 230)), { 42113: '230' }),
  'holes that are not': tiff(samplesOf(Float32Array, withHole(between(18, 32), -9999))),
};

const errorOf = (grey) => mean(SCENE, (value, at) => Math.abs(grey[at] - 255 * value));

test.each([
  ...Object.entries(AS_THEY_ARE).map((each) => [...each, null]),
  ...Object.entries(STRETCHED).map((each) => [...each, 'stretched']),
])('%s shows the scene, to the owner and to the vendor', async (_, bytes, remark) => {
  const decoded = await decode(bytes);
  expect(decoded).toMatchObject({ width: WIDTH, height: HEIGHT, remark });
  expect(errorOf(toGrey(decoded.pixels))).toBeLessThan(2);
  expect(
    errorOf(
      await sharp((await portableCopyOf(bytes)).bytes)
        .greyscale()
        .raw()
        .toBuffer(),
    ),
  ).toBeLessThan(2);
});

test.each(range(1, 9))('floats with orientation %i are turned as bytes are', async (orientation) => {
  const [floats, bytes] = await Promise.all(
    [Float32Array, Uint8Array].map((Type) =>
      decode(
        tiff(
          samplesOf(Type, (value) => Math.round(byte(value))),
          { 274: [orientation] },
        ),
      ),
    ),
  );
  expect(floats).toEqual(bytes);
});

test.each([255, 0])('shapes of grey %i on transparency stand out', async (grey) => {
  const icon = raw(samplesOf(Uint8Array, ...three(() => grey), (value) => (value === 1 ? 255 : 0)));
  const [darkest, brightest] = extent((await decode(await icon.png().toBuffer())).pixels.data);
  expect(brightest - darkest).toBeGreaterThan(150);
});

test('a BMP’s spare byte is its alpha where it is not all zero', async () => {
  const { pixels } = await decode(bmp({ pixelOf: (value) => [0, 0, 0, 255 * (1 - value)] }));
  expect(errorOf(toGrey(pixels))).toBeLessThan(2);
});

test('a HEIF’s primary image is read, though it is not the first', async () => {
  const { pixels } = await decode(readFileSync(join(FIXTURES, 'second-is-primary.heic')));
  expect(pixels).toMatchObject({ width: 96, height: 64 });
  expect(pixels.data[2] - pixels.data[0]).toBeGreaterThan(200);
});

test('a compression that cannot be read is named, and not called damage', async () => {
  await expect(decode(tiff(samplesOf(Uint8Array, byte), { 259: [34_925] }))).rejects.toThrow(
    /^Its compression \(LZMA\)/,
  );
});

test('stretching is said, and a picture that hides its file’s content is warned of before it is sent', async () => {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p'), join(folder, 'pool')];
  write(join(pool, 'thermal.tif'), thermal);
  write(join(pool, 'mask.tif'), tiff(samplesOf(Uint8Array, between(0, 3))));
  write(
    join(pool, 'infrared.tif'),
    tiff(samplesOf(Uint8Array, ...three(() => 9), byte), { 262: [2], 338: [0] }),
  );
  write(join(pool, 'blank.tif'), tiff(samplesOf(Float32Array, () => 0.5)));
  expect((await run(api.add({ project, pool, features: 'builtin' }))).warnings).toEqual([
    expect.stringMatching(/1 image were stretched.*thermal.tif/),
  ]);
  const { warnings } = await run(api.select({ project, strategy: 'random', budget: 4 }));
  expect(warnings).toEqual([
    expect.stringMatching(/nothing in 2 pictures.*: (mask.tif, infrared.tif|infrared.tif, mask.tif)\./),
  ]);
  const { stderr } = await cli(['export', project, '--format', 'folder', '--out', join(folder, 'order')]);
  expect(stderr).toContain(warnings[0]);
});

test('the pictures in a cache of release 1 are read again, with their EXIF', async () => {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p.labelpick'), join(folder, 'pool')];
  write(join(pool, 'thermal.tif'), thermal);
  await sharp(join(FIXTURES, 'images/exif-3.jpg'))
    .withExif({ IFD0: { Model: 'HF2' } })
    .toFile(join(pool, 'photo.jpg'));
  await run(api.add({ project, pool, features: 'builtin' }));
  engine.close();
  openSqlite(join(project, 'cache.db'))
    .exec(
      "UPDATE images SET bytes = x'00'; DROP TABLE remarks; DROP TABLE region_chunks; DROP TABLE captures; DROP TABLE clips; DROP TABLE pages; DROP TABLE orientations; DROP TABLE shelved_bytes; DROP TABLE shelved; PRAGMA user_version = 1",
    )
    .close();
  openSqlite(join(project, 'project.db')).exec('DELETE FROM captures').close();
  await run(api.add({ project }));
  expect(await api.attributes({ project })).toMatchObject([{ name: 'Camera', texts: ['HF2'] }]);
  const isOld = ({ path, hash }) => [path, engine.open(project).cache.thumbnail(hash).bytes.length === 1];
  expect(Object.fromEntries((await imagesIn(api, project)).map(isOld))).toEqual({
    'photo.jpg': false,
    'thermal.tif': false,
  });
});

test('a scan reads or lists every file but the notes, and passes over a NAS’s bins', async () => {
  const folder = newFolder();
  const [pool, photo] = [join(folder, 'pool'), readFileSync(join(FIXTURES, 'images/exif-3.jpg'))];
  const bins = [
    '#recycle',
    '#snapshot/monday',
    '@Recycle',
    '@Recently-Snapshot',
    '~snapshot',
    '$Recycle.Bin',
  ];
  for (const name of ['stereo.mpo', 'download', 'photo.jpg_large', ...bins.map((bin) => `${bin}/a.jpg`)])
    write(join(pool, name), photo);
  for (const name of ['README', 'a.xmp', 'notes.txt', 'what.xyz']) write(join(pool, name), 'text');
  write(join(pool, 'clip.mp4'), Buffer.from('\0\0\0\x18ftypmp42\0\0\0\0mp42isom'));
  if (process.platform === 'linux') writeFileSync(Buffer.from(join(pool, 'b\xe4r.jpg'), 'latin1'), photo);

  const { project, skipped } = await run(api.add({ project: join(folder, 'p'), pool, features: 'builtin' }));
  expect((await imagesIn(api, project)).map(({ path }) => path).sort()).toEqual([
    'download',
    'photo.jpg_large',
    'stereo.mpo',
  ]);
  expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'clip.mp4': expect.stringContaining('video'),
    'what.xyz': expect.stringContaining('not an image'),
    ...(process.platform === 'linux' && { 'b\ufffdr.jpg': expect.stringContaining('not UTF-8') }),
  });
});

test('a tiny file has the pixels that sharp gives, and a damaged one gets its verdict', async () => {
  const sides = fc.tuple(
    fc.integer({ min: 1, max: 64 }),
    fc.integer({ min: 1, max: 64 }),
    fc.constantFrom(1, 3),
  );
  const formats = fc.constantFrom(
    ['png', {}],
    ['png', { progressive: true }],
    ['jpeg', {}],
    ['jpeg', { progressive: true, chromaSubsampling: '4:4:4' }],
  );
  await fc.assert(
    fc.asyncProperty(sides, formats, async ([width, height, channels], format) => {
      const random = seeded(width, height);
      const data = Uint8Array.from({ length: width * height * channels }, () => 256 * random());
      const bytes = await toSharp({ width, height, channels, data })
        .toFormat(...format)
        .toBuffer();
      const { pixels, thumbnail } = await decode(bytes);
      expect(thumbnail.bytes).toBe(bytes);
      expect([...pixels.data]).toEqual([...(await toPixels(sharp(bytes), channels)).data]);
      const broken = Buffer.from(bytes);
      if (format[0] === 'png') broken.fill(1, bytes.indexOf('IDAT') + 4, bytes.indexOf('IDAT') + 8);
      else
        broken.fill(
          0xff,
          bytes.indexOf(Buffer.of(0xff, 0xc4)) + 4,
          bytes.indexOf(Buffer.of(0xff, 0xc4)) + 20,
        );
      await expect(decode(broken)).rejects.toThrow('damaged');
    }),
  );
  expect(process.exitCode).toBeUndefined();
});
