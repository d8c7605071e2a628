import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { portableCopyOf } from '../../src/main/images/encode';
import { toSharp } from '../../src/main/images/pixels';
import { startEngine } from '../support/engine';
import { fashion, filesIn, newFolder, originalsOf, readCsv, write, writeDataset } from '../support/files';

const { api, run } = startEngine();

async function drafted(prepare = () => {}) {
  const { project, pool, folder } = await writeDataset(newFolder(), { pool: 12, labeled: 0 });
  prepare(pool);
  await run(api.add({ project, pool }));
  const select = (budget) => run(api.select({ project, strategy: 'random', budget }));
  const { picks } = await select(5);
  const out = join(folder, 'order');
  return {
    project,
    pool,
    folder,
    picks,
    out,
    select,
    send: (request) => run(api.export({ project, format: 'folder', out, ...request })),
  };
}

test('an export has just the batch, in rank order, and its images become pending', async () => {
  const { project, pool, picks, out, send, select } = await drafted();
  expect(await send()).toMatchObject({ batch: 1, images: 5, folder: out });

  const rows = readCsv(join(out, 'batch.csv'));
  const batch = picks.slice(0, 5).map(({ path }) => path);
  expect(Object.keys(rows[0])).toEqual(['file', 'key', 'label']);
  expect(filesIn(join(out, 'images')).map((name) => `images/${name}`)).toEqual(rows.map(({ file }) => file));
  expect(await originalsOf(out, pool)).toEqual(batch);

  expect(await api.status({ project })).toMatchObject({ pending: 5, pool: 7 });
  const next = await select(7);
  expect(next.picks.filter(({ path }) => batch.includes(path))).toEqual([]);
});

test('a sent batch can be exported again, or cancelled', async () => {
  const { project, out, send } = await drafted();
  await send();
  await send({ out: `${out} again` });
  expect(readCsv(`${out} again/batch.csv`)).toEqual(readCsv(join(out, 'batch.csv')));
  expect(await run(api.cancelBatch({ project, batch: 1 }))).toMatchObject({ pending: 0, pool: 12 });
  await expect(send({ out: `${out} 3` })).rejects.toThrow('was cancelled');
});

test('the sheet, filled in, gives its images their labels, and tells no name', async () => {
  const { project, out, send, select } = await drafted((pool) =>
    renameSync(join(pool, '0.png'), join(pool, '=1+1.png')),
  );
  await select(12);
  await send();
  const sheet = readFileSync(join(out, 'batch.csv'), 'utf8');
  expect(sheet).not.toContain('1+1');
  const labels = write(join(out, 'batch.csv'), sheet.replaceAll(',\n', ',hat\n'));
  expect(await run(api.add({ project, labels }))).toMatchObject({ pending: 0, classes: { hat: 12 } });
});

test('an export overwrites nothing, and stays out of the pool', async () => {
  const { project, pool, out, send } = await drafted();
  write(join(out, 'mine.txt'), 'mine');
  await expect(send()).rejects.toThrow('is not empty');
  await expect(send({ out: join(pool, 'order') })).rejects.toThrow('never writes to image folders');
  expect(filesIn(out)).toEqual(['mine.txt']);
  expect(await api.status({ project })).toMatchObject({ pending: 0 });
});

test('an export that fails or is cancelled leaves nothing', async () => {
  const { project, pool, folder, picks, out, send } = await drafted();
  const before = filesIn(folder);
  const controller = new AbortController();
  const started = api.export({ project, format: 'folder', out }, { signal: controller.signal });
  await expect(finish(started, () => controller.abort())).rejects.toThrow('aborted');
  rmSync(join(pool, picks[4].path));
  await expect(send()).rejects.toThrow(`${picks[4].path} is gone`);
  expect(filesIn(folder)).toEqual(before);
  expect(await api.status({ project })).toMatchObject({ pending: 0 });

  await run(api.add({ project }));
  await expect(send()).rejects.toThrow('Select again');
});

test.each([
  [{ format: 'cvat' }, 'CVAT needs the classes to choose from'],
  [{ format: 'cvat', classes: ['a', 'b'.repeat(65)] }, 'up to 64 characters'],
  [{ format: 'label-studio', classes: ['a', 'b\nc'] }, 'line break'],
  [{ format: 'ground-truth', classes: ['a', 'b'], baseUrl: 'https://host/x' }, 'must start with s3://'],
  [{ jobs: 6 }, '5 images cannot make 6 jobs'],
])('%j is refused before anything is written', async (request, message) => {
  const { project, folder, send } = await drafted();
  const before = filesIn(folder);
  await expect(send(request)).rejects.toThrow(message);
  expect([filesIn(folder), (await api.status({ project })).pending]).toEqual([before, 0]);
});

test('jobs are whole packages that keep the order, and point to their own folders', async () => {
  const { pool, picks, out, send } = await drafted();
  await send({
    format: 'label-studio',
    classes: ['<script>', 'b'],
    jobs: 2,
    baseUrl: 'https://host/my order',
  });
  const jobs = filesIn(out).map((name) => join(out, name));
  expect(await Promise.all(jobs.map((job) => originalsOf(job, pool)))).toEqual(
    [picks.slice(0, 3), picks.slice(3, 5)].map((some) => some.map(({ path }) => path)),
  );
  expect(JSON.parse(readFileSync(join(jobs[1], 'tasks.json'), 'utf8'))[0].data.image).toMatch(
    /^https:\/\/host\/my%20order\/job-2\/images\/0004-k/,
  );
  expect(readFileSync(join(jobs[1], 'instructions.html'), 'utf8')).toContain('&#60;script&#62;');
});

test('jobs that would cost more than the budget are refused', async () => {
  const { project, send } = await drafted();
  // An image is a quarter of a cent, and each job is paid in whole cents.
  const pricing = { kind: 'hourly', rate: '9', baseSeconds: 1, extraSeconds: 0 };
  expect(await run(api.select({ project, strategy: 'random', money: '0.02', pricing }))).toMatchObject({
    budget: 8,
  });
  await expect(send({ jobs: 3 })).rejects.toThrow('As 3 jobs the batch costs 0.03, over its budget of 0.02.');
  expect(await send({ jobs: 2 })).toMatchObject({ cost: '0.02' });
});

test('an exported copy has nothing but the picture', async () => {
  const picture = () => sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } });
  const plain = await picture().jpeg().toBuffer();
  const secret = Buffer.from('secret place');
  const carriers = [
    await picture()
      .withExif({ IFD0: { Copyright: 'secret place' }, IFD3: { GPSLatitudeRef: 'N' } })
      .jpeg()
      .toBuffer(),
    await picture().withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">secret place</x:xmpmeta>').png().toBuffer(),
    Buffer.concat([
      plain.subarray(0, 2),
      Buffer.of(0xff, 0xfe, 0, secret.length + 2),
      secret,
      plain.subarray(2),
    ]),
    Buffer.concat([plain, secret, Buffer.of(0xff, 0xd9)]),
  ];
  for (const carrier of carriers) {
    const { bytes } = await portableCopyOf(carrier);
    const { exif, xmp, format } = await sharp(bytes).metadata();
    expect([bytes.includes(secret), exif, xmp, format]).toEqual([
      false,
      undefined,
      undefined,
      (await sharp(carrier).metadata()).format,
    ]);
  }
  expect((await portableCopyOf(plain)).bytes).toEqual(plain);
});

test.each(['random', 'auto'])(
  '%s sends no near-copy of a pending or test image while anything else is left',
  async (strategy) => {
    const { project, pool, folder } = await writeDataset(newFolder(), { pool: 0, labeled: 0 });
    for (const [number, { pixels }] of (await fashion()).slice(0, 40).entries()) {
      write(join(pool, `${number}.png`), await toSharp(pixels).png().toBuffer());
      write(join(pool, `${number}.jpg`), await toSharp(pixels).jpeg({ quality: 90 }).toBuffer());
    }
    await run(api.add({ project, pool }));
    const numbersOf = async (request) =>
      (await run(api.select({ project, strategy, ...request }))).picks
        .slice(0, request.budget)
        .map(({ path }) => parseInt(path));
    const first = await numbersOf({ budget: 20, testSample: 5 });
    expect(first.slice(5).filter((number) => first.slice(0, 5).includes(number))).toEqual([]);
    await run(api.export({ project, format: 'folder', out: join(folder, 'order') }));
    expect((await numbersOf({ budget: 20 })).filter((number) => first.includes(number))).toEqual([]);
  },
);
