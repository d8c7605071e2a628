import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { openSqlite } from '../../src/main/store/sqlite';
import { describe, expect, test } from 'vitest';
import { labelpick } from '../support/cli';
import { startEngine } from '../support/engine';
import { newFolder, writeDataset } from '../support/files';

const { engine, api, run } = startEngine();

test('a cache may be deleted while the project is open', async () => {
  const inputs = await writeDataset(newFolder(), { pool: 12, labeled: 24 });
  const { project } = inputs;
  await run(api.add(inputs));
  const select = async () => (await run(api.select({ project, budget: 4, afresh: true }))).picks;
  const picks = await select();
  const thumbnail = () => engine.open(project).cache.thumbnail(picks[0].hash);
  const first = thumbnail();
  for (const rebuild of [select, () => expect(labelpick(['add', project]).status).toBe(0)]) {
    rmSync(join(project, 'cache.db'));
    await rebuild();
    expect([thumbnail(), await select()]).toEqual([first, picks]);
  }
});

describe('a cache that cannot be used is made again', () => {
  const overwrite = (file, from, bytes) => {
    const descriptor = openSync(file, 'r+');
    writeSync(descriptor, Buffer.alloc(bytes, 0xa5), 0, bytes, from);
    closeSync(descriptor);
  };
  test.each([
    ['no database', (file) => writeFileSync(file, 'not a database, but long enough to be taken for one')],
    ['damaged inside', (file) => overwrite(file, 8192, statSync(file).size - 8192)],
    ['from a newer version', (file) => openSqlite(file).exec('PRAGMA user_version = 99').close()],
  ])('when it is %s', async (_, spoil) => {
    const { project, pool, labels } = await writeDataset(newFolder(), { pool: 12, labeled: 24 });
    const select = (...flags) =>
      JSON.parse(labelpick(['select', project, '--budget', '4', '--json', ...flags]).stdout).picks;
    const picks = select('--pool', pool, '--labels', labels);
    openSqlite(join(project, 'cache.db')).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
    spoil(join(project, 'cache.db'));
    expect(select('--afresh')).toEqual(picks);
  });
});

test('a shelf keeps within its size what was used last', async () => {
  const inputs = await writeDataset(newFolder(), { pool: 1, labeled: 0 });
  await run(api.add({ project: inputs.project, pool: inputs.pool }));
  const shelf = engine.open(inputs.project).cache.shelf('tokens', 30);
  for (const key of ['a', 'b', 'c']) shelf.put(key, Buffer.from(key.repeat(10)));
  expect(String(shelf.take('a'))).toBe('aaaaaaaaaa');
  shelf.put('d', Buffer.alloc(10));
  expect(['a', 'b', 'c', 'd'].filter((key) => shelf.has(key))).toEqual(['a', 'c', 'd']);
});
