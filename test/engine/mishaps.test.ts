import {
  closeSync,
  cpSync,
  existsSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { beforeAll, describe, expect, test } from 'vitest';
import { labelpick } from '../support/cli';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, readCsv, write, writeDataset } from '../support/files';

const { engine, api, run } = startEngine();
const HOOK = pathToFileURL(join(import.meta.dirname, '../support/mishap.js'));

async function stateOf(project) {
  const db = new Sqlite(join(project, 'project.db'));
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual([
    'ok',
    [],
  ]);
  db.close();
  const { pool, labeled, pending, batches } = await api.status({ project });
  return { pool, labeled, pending, batches: batches.map(({ state, budget }) => `${state} ${budget}`) };
}

const filledIn = (order) =>
  write(
    `${order}.csv`,
    ['key,label', ...readCsv(join(order, 'batch.csv')).map(({ key }) => `${key},hat`)].join('\n'),
  );

describe('a command that is killed, or fills the disk, at successive writes', () => {
  const stages = {};
  let inputs, results;
  beforeAll(async () => {
    inputs = await writeDataset(newFolder(), { pool: 12, labeled: 24 });
    const { project, pool, labels, folder } = inputs;
    const keep = (name) => cpSync(project, (stages[name] = join(folder, name)), { recursive: true });
    // By other processes: copying a database that this one has open would drop its locks.
    await api.create({ project: (stages.add = join(folder, 'empty.labelpick')) });
    engine.close();
    labelpick(['add', project, '--pool', pool, '--labels', labels]);
    keep('select');
    labelpick(['select', project, '--budget', '3']);
    keep('export');
    labelpick(['export', project, '--format', 'folder', '--out', join(folder, 'order')]);
    results = filledIn(join(folder, 'order'));
    keep('receive');
  });

  const state = (pool, labeled, pending, ...batches) => ({ pool, labeled, pending, batches });
  const COMMANDS = {
    add: () => [['--pool', inputs.pool, '--labels', inputs.labels], state(12, 24, 0)],
    select: () => [['--budget', '3', '--no-scan'], state(12, 24, 0, 'draft 3')],
    export: (folder) => [['--format', 'folder', '--out', join(folder, 'order')], state(9, 24, 3, 'sent 3')],
    receive: () => [[results], state(9, 27, 0, 'sent 3')],
  };

  test.each([
    ['add', 'kill', 4],
    ['select', 'kill', 4],
    ['export', 'kill', 2],
    ['receive', 'kill', 2],
    ['export', 'full', 2],
    ['receive', 'full', 3],
  ])('%s (%s) leaves a committed state, and goes on', async (command, mishap, growth) => {
    const folder = newFolder();
    const project = join(folder, 'p.labelpick');
    cpSync(stages[command], project, { recursive: true });
    const [flags, wanted] = COMMANDS[command](folder);
    const before = await stateOf(project);

    let mishaps = 0;
    for (let at = 1; ; at *= growth, mishaps++) {
      const { status, stderr } = labelpick([command, project, ...flags], {
        NODE_OPTIONS: `--import=${HOOK}`,
        MISHAP: `${mishap} ${at}`,
      });
      if (status === 0) break;
      if (mishap === 'full') expect(stderr).toContain('error: The disk is full.');
      else expect(status).toBeNull();
      // A pool joins in pieces, but its labels all at once.
      expect(await stateOf(project)).toEqual(
        command === 'add' ? { ...before, pool: expect.any(Number) } : before,
      );
      const order = join(folder, 'order');
      if (!existsSync(order)) continue;
      // Killed between moving the package in and freezing its batch.
      expect([mishap, filesIn(order), filesIn(join(order, 'images')).length]).toEqual([
        'kill',
        filesIn(join(inputs.folder, 'order')),
        3,
      ]);
      rmSync(order, { recursive: true });
    }
    expect(mishaps).toBeGreaterThan(1);
    expect(await stateOf(project)).toEqual(wanted);
    expect(filesIn(folder)).toEqual(command === 'export' ? ['order', 'p.labelpick'] : ['p.labelpick']);
  });

  test('labels come back even from a package whose batch was never frozen', async () => {
    const { labeled, unknown } = await run(api.receive({ project: stages.export, file: results }));
    expect([labeled, unknown]).toEqual([3, []]);
  });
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
    ['from a newer version', (file) => new Sqlite(file).exec('PRAGMA user_version = 99').close()],
  ])('when it is %s', async (_, spoil) => {
    const { project, pool, labels } = await writeDataset(newFolder(), { pool: 12, labeled: 24 });
    const select = (...flags) =>
      JSON.parse(labelpick(['select', project, '--budget', '4', '--json', ...flags]).stdout).picks;
    const picks = select('--pool', pool, '--labels', labels);
    new Sqlite(join(project, 'cache.db')).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
    spoil(join(project, 'cache.db'));
    expect(select('--afresh')).toEqual(picks);
  });
});

test('a project from a newer version is refused untouched', async () => {
  const { project, pool } = await writeDataset(newFolder(), { pool: 1, labeled: 0 });
  labelpick(['add', project, '--pool', pool]);
  const file = join(project, 'project.db');
  new Sqlite(file).exec('PRAGMA user_version = 99').close();
  const bytes = readFileSync(file);
  expect(labelpick(['add', project]).stderr).toContain('saved by a newer labelpick');
  expect(readFileSync(file)).toEqual(bytes);
});
