import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { openSqlite } from '../../src/main/store/sqlite';
import { range } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { labelpick, labelpickBeside } from '../support/cli';
import { readOnly, requireMounts, withRoom } from '../support/disks';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, newFolder, readCsv, write, writeDataset } from '../support/files';

const { engine, api, run } = startEngine();
const HOOK = pathToFileURL(join(import.meta.dirname, '../support/inject-failure.js'));
const withFailure = (kind, at) => ({ NODE_OPTIONS: `--import=${HOOK}`, INJECTED_FAILURE: `${kind} ${at}` });

async function stateOf(project) {
  const db = openSqlite(join(project, 'project.db'));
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

describe('a command that meets a failure', () => {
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
    // An export needs the survey, and would otherwise make it again at each try.
    labelpick(['health', project]);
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

  function prepare(command) {
    const folder = newFolder();
    const project = join(folder, 'p.labelpick');
    cpSync(stages[command], project, { recursive: true });
    const [flags, wanted] = COMMANDS[command](folder);
    return { folder, project, args: [command, project, ...flags], wanted };
  }
  // A pool joins in pieces, but its labels all at once.
  const unchanged = (command, before) =>
    command === 'add' ? { ...before, pool: expect.any(Number) } : before;

  test.each([
    ['add', 'kill', 4],
    ['add', 'kill-both', 4],
    ['select', 'kill', 4],
    ['export', 'kill', 2],
    ['receive', 'kill-both', 2],
    ['export', 'full', 2],
    ['receive', 'full-job', 3],
  ])(
    '%s (%s at successive writes) leaves a committed state, and goes on',
    async (command, failure, growth) => {
      const { folder, project, args, wanted } = prepare(command);
      const before = await stateOf(project);

      let failures = 0;
      for (let at = 1; ; at *= growth, failures++) {
        const { status, stderr } = labelpick(args, withFailure(failure, at));
        if (status === 0) break;
        if (failure.startsWith('full')) expect(stderr).toContain('error: The disk is full.');
        else expect(status).toBeNull();
        // A package that exists is in the ledger, and its export is done.
        if (failure === 'kill' && existsSync(join(folder, 'order'))) break;
        expect([await stateOf(project), filesIn(folder).includes('order')]).toEqual([
          unchanged(command, before),
          false,
        ]);
      }
      expect(failures).toBeGreaterThan(1);
      expect(await stateOf(project)).toEqual(wanted);
      expect(filesIn(folder)).toEqual(command === 'export' ? ['order', 'p.labelpick'] : ['p.labelpick']);
    },
  );

  test.each([
    ['as its package appears', 'after-rename 1', false, true],
    ['halfway into a folder that was there', 'after-rename 2', true, true],
    ['just before its package appears', 'before-rename 1', false, false],
  ])('an export that is killed %s is in the ledger if it exists', async (_, failure, isThere, exists) => {
    const { folder, project, args, wanted } = prepare('export');
    const [before, order] = [await stateOf(project), join(folder, 'order')];
    if (isThere) mkdirSync(order);
    expect(labelpick(args, withFailure(...failure.split(' '))).status).toBeNull();
    expect([await stateOf(project), filesIn(folder)]).toEqual(
      exists ? [wanted, ['order', 'p.labelpick']] : [before, ['p.labelpick']],
    );
    if (!exists) return;
    expect(filesIn(order)).toEqual(filesIn(join(inputs.folder, 'order')));
    await run(api.receive({ project, file: filledIn(order) }));
    expect((await api.ledger({ project })).batches).toMatchObject([{ sent: 3, returned: 3 }]);
  });

  test.for(Object.keys(COMMANDS))(
    '%s says when a disk is really full, and goes on with more room',
    async (command, { skip }) => {
      requireMounts(skip);
      const { folder, project, args, wanted } = prepare(command);
      const before = await stateOf(project);
      let failures = 0;
      for (let kilobytes = 0; ; kilobytes = 2 * kilobytes + 24, failures++) {
        engine.close();
        const { status, stderr } = labelpick(args, {}, withRoom(folder, kilobytes));
        if (status === 0) break;
        expect(stderr).toContain('error: The disk is full.');
        // The last step of adding comes after its labels are saved.
        const hasSaved = command === 'add' && stderr.includes('Finding bursts');
        expect([await stateOf(project), filesIn(folder)]).toEqual([
          hasSaved ? wanted : unchanged(command, before),
          ['p.labelpick'],
        ]);
      }
      expect(failures).toBeGreaterThan(1);
      expect(await stateOf(project)).toEqual(wanted);
    },
  );

  test('a read-only project or destination is named, and read-only images are no obstacle', async ({
    skip,
  }) => {
    requireMounts(skip);
    for (const command of Object.keys(COMMANDS)) {
      const { folder, project, args } = prepare(command);
      const before = await stateOf(project);
      engine.close();
      expect(labelpick(args, {}, readOnly(project)).stderr).toContain('the project, which is read-only');
      expect([await stateOf(project), filesIn(folder)]).toEqual([before, ['p.labelpick']]);
    }
    const [{ project }, shelf] = [prepare('export'), newFolder()];
    const { stderr } = labelpick(
      ['export', project, '--format', 'folder', '--out', join(shelf, 'order')],
      {},
      readOnly(shelf),
    );
    expect(stderr).toContain(`${shelf}, which is read-only`);
    expect((await stateOf(project)).pending).toBe(0);

    const adding = prepare('add');
    labelpick(adding.args, {}, readOnly(inputs.folder));
    expect(await stateOf(adding.project)).toEqual(adding.wanted);
  });

  test('labels come back even from a package whose batch was never frozen', async () => {
    const { labeled, unknown } = await run(api.receive({ project: stages.export, file: results }));
    expect([labeled, unknown]).toEqual([3, []]);
  });
});

test('training that is killed at each of its writes goes on to the same batch', async () => {
  const { folder, project, pool, labels } = await writeDataset(newFolder(), { pool: 30, labeled: 60 });
  labelpick(['add', project, '--pool', pool, '--labels', labels]);
  const undisturbed = join(folder, 'copy.labelpick');
  cpSync(project, undisturbed, { recursive: true });
  const select = (name, env) =>
    labelpick(
      ['select', name, '--budget', '5', '--strategy', 'dulo', '--subsets', '100', '--no-scan', '--json'],
      env,
    );

  expect(select(project, withFailure('kill-job', 1)).stderr).toContain(
    "error: The job's process ended (SIGKILL)",
  );
  // Each run saves one more step of the training, and dies at the next.
  let outcome;
  let kills = 0;
  while ((outcome = select(project, withFailure('kill-both', 2))).status === null) {
    expect((await stateOf(project)).batches).toEqual([]);
    expect(++kills).toBeLessThan(10);
  }
  expect(kills).toBeGreaterThan(1);
  expect(JSON.parse(outcome.stdout).picks).toEqual(JSON.parse(select(undisturbed).stdout).picks);
});

test('commands that run at once, beside an engine that labels, lose nothing', async () => {
  const { folder, project, pool } = await writeDataset(newFolder(), { pool: 40, labeled: 0 });
  await run(api.add({ project, pool }));
  const tables = range(3).map((n) => write(join(folder, `${n}.csv`), `path,label\n${n}.png,table\n`));
  const ids = (await imagesIn(api, project)).filter(({ path }) => parseInt(path) >= 20).map(({ id }) => id);
  async function labelSlowly() {
    for (const id of ids)
      await Promise.all([run(api.label({ project, ids: [id], class: 'window' })), setTimeout(200)]);
  }
  await Promise.all([
    labelSlowly(),
    ...tables.map((table) => labelpickBeside(['select', project, '--labels', table, '--budget', '3'])),
  ]);
  expect(await stateOf(project)).toEqual({ pool: 17, labeled: 23, pending: 0, batches: ['draft 3'] });
});
