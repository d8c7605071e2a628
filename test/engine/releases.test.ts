// The two promises, held against what each release recorded of itself. See test/releases/record.ts.
import { cpSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { groups } from 'd3-array';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { burstSearch } from '../../src/main/app/bursts/routines';
import { program } from '../../src/main/cli/program';
import { burstsOf } from '../../src/main/store/bursts';
import { openSqlite } from '../../src/main/store/sqlite';
import { heldBy, marksAfterEachUndo } from '../releases/held';
import { commandsIn, libraryDeclarations, outputsOf } from '../releases/interface';
import { SAVED_IN, truthOf } from '../releases/stories';
import { needFfmpeg } from '../support/clips';
import { labelsIn, startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, readCsv, write } from '../support/files';
import { RESULTS } from '../support/vendors';

const { api, run, cli, engine } = startEngine();
const RELEASES = join(FIXTURES, 'releases');
const lost = (released, now) => released.filter((line) => !now.includes(line));

/** A copy of a story's folder, with the project's paths pointing into it, and still in its old format. */
function restore(release, story) {
  const [folder, savedIn] = [newFolder(), join(SAVED_IN, story)];
  cpSync(join(RELEASES, release, story), folder, { recursive: true });
  const project = join(folder, 'project.labelpick');
  mkdirSync(project);
  renameSync(join(folder, 'project.db'), join(project, 'project.db'));
  const db = openSqlite(join(project, 'project.db'));
  const columns = db.prepare(
    `SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
     WHERE tables.type = 'table' AND columns.type = 'TEXT'`,
  );
  for (const [table, column] of columns.raw().all())
    db.prepare(`UPDATE ${table} SET "${column}" = replace("${column}", ?, ?)`).run(savedIn, folder);
  db.close();
  const held = JSON.parse(readFileSync(join(folder, 'held.json'), 'utf8').replaceAll(savedIn, folder));
  // It is made from the project's path.
  delete held.status.key;
  // From release 2 on, a draft depends on where its file of features is, which this has just changed.
  if (story === 'rows' && release !== '1') held.draft.stale = held.status.batches[0].stale = true;
  return { folder, project, held };
}

/** The stories' pictures are a ramp of greys in file order, which passes for one burst. No release knew of bursts. */
function findNoBursts() {
  const { workers } = engine;
  const original = workers.run.bind(workers);
  const spy = vi
    .spyOn(workers, 'run')
    .mockImplementation(async (step, ...rest) => (step === burstSearch ? [] : original(step, ...rest)));
  onTestFinished(() => spy.mockRestore());
}

describe.each(filesIn(RELEASES))('release %s', (release) => {
  const released = JSON.parse(readFileSync(join(RELEASES, release, 'interface.json'), 'utf8'));

  test('every command and flag is still there', () => {
    const commandOf = (words) =>
      words.reduce((parent, word) => parent.commands.find((command) => command.name() === word), program);
    const commands = commandsIn((words) => commandOf(words).helpInformation());
    expect(lost(released.commands, commands)).toEqual([]);
  });

  test('JSON and files have the fields that they had', async () => {
    const outputs = await outputsOf(async (args) => (await cli(args)).stdout, newFolder());
    const hasGrown = (header) =>
      header.includes('.csv: ') && outputs.some((line) => line.startsWith(`${header},`));
    expect(lost(released.outputs, outputs).filter((line) => !hasGrown(line))).toEqual([]);
  });

  if (released.library)
    test('the library declares what it did', () => {
      expect(lost(released.library, libraryDeclarations())).toEqual([]);
    });

  const stories = filesIn(join(RELEASES, release)).filter((name) => name !== 'interface.json');
  describe.each(stories)('its project of %s', (story) => {
    if (story === 'season') beforeEach(({ skip }) => needFfmpeg(skip));
    test('opens with the same labels, roles, ledger, draft and undo', async () => {
      findNoBursts();
      const { project, held } = restore(release, story);
      const now = await heldBy(api, project, newFolder());
      // Release 1 exported an image in a tie with its first answer, which was a fault.
      const tied = held.ledger.conflicts.flatMap(({ kind, path }) => (kind === 'tie' ? path : []));
      const dataset = held.dataset.filter(({ path }) => !tied.includes(path));
      expect({ ...now, undone: await marksAfterEachUndo(api, project) }).toMatchObject({ ...held, dataset });
    });

    test('keeps them when all its files are read again', async () => {
      const { project, held } = restore(release, story);
      expect((await run(api.add({ project }))).reviews).toBeUndefined();
      expect(await api.marks({ project })).toMatchObject(held.marks);
      expect(await api.ledger({ project })).toMatchObject(held.ledger);
    });
  });

  test('its first dataset has its bursts found, and none of them in two splits', async () => {
    const { folder, project } = restore(release, 'orders');
    await run(api.export({ project, format: 'dataset', out: join(folder, 'dataset') }));
    const splits = new Map(
      readCsv(join(folder, 'dataset/labels.csv')).map(({ path, split }) => [path, split]),
    );
    const bursts = burstsOf(engine.open(project).db);
    const labeled = (await api.images({ project, ids: [...bursts.keys()] })).filter(({ path }) =>
      splits.has(path),
    );
    const sides = groups(
      labeled,
      ({ id }) => bursts.get(id),
      ({ path }) => splits.get(path),
    );
    expect(new Set(sides.map(([, own]) => own.length))).toEqual(new Set([1]));
    // The test images give way, or the model would lose its labels.
    expect((await run(api.evaluate({ project }))).warnings.join()).toContain('Those train too');
  });

  test.each(RESULTS)('its %s package is received, as %s', async (_, name) => {
    const { folder, project, held } = restore(release, 'orders');
    const { sent, checks } = held.ledger.batches.find(({ batch }) => batch === 3);
    const before = await labelsIn(api, project);
    expect(await run(api.receive({ project, file: join(folder, 'late', name) }))).toMatchObject({
      matched: sent,
      labeled: sent - checks.sent,
      batches: [3],
      changed: [],
      unknown: [],
    });
    for (const [path, label] of Object.entries(await labelsIn(api, project)))
      expect(label).toBe(before[path] ?? truthOf(parseInt(path)));
  });

  test('a file that it received is known again, and one that it undid is not', async () => {
    const { folder, project } = restore(release, 'orders');
    const receive = (name) =>
      run(api.receive({ project, file: join(folder, 'order 1 results', name), correct: true }));
    for (const name of ['first.json', 'correction.json'])
      expect(await receive(name)).toMatchObject({ repeated: true, changed: [] });
    expect(await receive('undone.json')).toMatchObject({ repeated: false, delivery: 5 });
  });

  test('its batch is exported again under the same keys, and its draft can be sent', async () => {
    const { folder, project, held } = restore(release, 'orders');
    const keysIn = (sheet) => [...readFileSync(sheet, 'utf8').matchAll(/-(k\w+)/g)].map(([, key]) => key);
    await run(api.export({ project, format: 'folder', out: join(folder, 'again'), batch: 3 }));
    expect(keysIn(join(folder, 'again/batch.csv')).sort()).toEqual(
      keysIn(join(folder, 'late/filled.csv')).sort(),
    );
    await run(api.export({ project, format: 'folder', out: join(folder, 'next') }));
    expect(readCsv(join(folder, 'next/batch.csv'))).toHaveLength(held.draft.budget);
  });

  test('its table keeps its rows with their pictures when it grows after two names were swapped', async () => {
    const { folder, project } = restore(release, 'corrections');
    await run(api.add({ project }));
    const { labels } = await api.marks({ project });
    const [one, other, spare] = ['2.png', '3.png', 'spare.png'].map((name) => join(folder, 'pool', name));
    renameSync(one, spare);
    renameSync(other, one);
    renameSync(spare, other);
    write(join(folder, 'first.csv'), `${readFileSync(join(folder, 'first.csv'), 'utf8')}\n20.png,owl`);
    await run(api.add({ project }));
    const after = (await api.marks({ project })).labels;
    expect(after).toEqual(expect.arrayContaining(labels));
    expect(after).toHaveLength(labels.length + 1);
  });
});
