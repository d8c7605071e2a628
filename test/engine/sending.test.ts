import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, readCsv, write, writeDataset } from '../support/files';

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
  expect(await send()).toEqual({ batch: 1, images: 5, folder: out });

  const rows = readCsv(join(out, 'batch.csv'));
  expect(rows.map(({ path }) => path)).toEqual(picks.slice(0, 5).map(({ path }) => path));
  expect(filesIn(join(out, 'images')).map((name) => `images/${name}`)).toEqual(rows.map(({ file }) => file));
  for (const { file, path } of rows)
    expect(readFileSync(join(out, file))).toEqual(readFileSync(join(pool, path)));

  expect(await api.status({ project })).toMatchObject({ pending: 5, pool: 7 });
  const next = await select(7);
  expect(next.picks.filter(({ path }) => rows.some((row) => row.path === path))).toEqual([]);
});

test('a sent batch can be exported again, or cancelled', async () => {
  const { project, out, send } = await drafted();
  await send();
  await send({ out: `${out} again` });
  expect(readCsv(`${out} again/batch.csv`)).toEqual(readCsv(join(out, 'batch.csv')));
  expect(await run(api.cancelBatch({ project, batch: 1 }))).toMatchObject({ pending: 0, pool: 12 });
  await expect(send({ out: `${out} 3` })).rejects.toThrow('was cancelled');
});

test('the sheet, filled in, gives its images their labels, and runs no formula', async () => {
  const { project, out, send, select } = await drafted((pool) =>
    renameSync(join(pool, '0.png'), join(pool, '=1+1.png')),
  );
  await select(12);
  await send();
  const sheet = readFileSync(join(out, 'batch.csv'), 'utf8');
  expect(sheet).toContain(',./=1+1.png,');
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
