// Projects as each released format saved them. They never change: every later labelpick must open them.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSqlite } from '../../src/main/store/sqlite';
import { describe, expect, test } from 'vitest';
import { labelpick } from '../support/cli';
import { startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, readCsv } from '../support/files';

const { api, run } = startEngine();
const savedBy = (version, name) => join(FIXTURES, `projects/version-${version}`, name);

function copyOf(version) {
  const project = join(newFolder(), 'houses.labelpick');
  cpSync(savedBy(version, 'project.db'), join(project, 'project.db'));
  return project;
}

const RELEASED = filesIn(join(FIXTURES, 'projects')).map((name) => Number(name.replace('version-', '')));

describe.each(RELEASED)('a project of version %i', (version) => {
  const held = JSON.parse(readFileSync(savedBy(version, 'held.json'), 'utf8'));

  test('opens with all that it held, though its cache and its images are gone', async () => {
    const project = copyOf(version);
    const printed = (command) => JSON.parse(labelpick([command, project, '--json']).stdout);
    const [status, ledger] = [printed('status'), printed('ledger')];
    const { picks, budget } = await api.draft({ project });
    expect({
      // The changelog's step for this field.
      status: { ...status, poolFolder: status.poolFolders[0].folder },
      ledger,
      marks: await api.marks({ project }),
      picks: picks.slice(0, budget),
    }).toMatchObject(held);
  });

  test('goes on from its pool’s new place, with its keys, its classes, its threshold and its undo', async () => {
    const project = copyOf(version);
    const { labeled, pending, pool } = held.status;
    expect(await run(api.add({ project, pool: join(FIXTURES, 'images') }))).toMatchObject({
      labeled,
      pending,
      pool,
    });

    const late = savedBy(version, 'late.csv');
    const out = join(newFolder(), 'order');
    await run(api.export({ project, format: 'folder', out, batch: 1 }));
    expect(
      readCsv(join(out, 'batch.csv'))
        .slice(-3)
        .map(({ key }) => key),
    ).toEqual(readCsv(late).map(({ key }) => key));
    expect(await run(api.receive({ project, file: late }))).toMatchObject({
      labeled: 3,
      unknown: [],
      newClasses: [],
    });

    await run(api.makeSurvey({ project }));
    expect((await api.health({ project })).findings).toContainEqual(
      expect.objectContaining({ name: 'dark', threshold: 0.2 }),
    );
    await run(api.undo({ project }));
    expect((await api.marks({ project })).kept).toEqual([]);
    expect((await run(api.select({ project, budget: 3 }))).budget).toBe(3);
  });
});

test('a project from a newer version is refused untouched', () => {
  const project = copyOf(1);
  const file = join(project, 'project.db');
  openSqlite(file).exec('PRAGMA user_version = 99').close();
  const bytes = readFileSync(file);
  expect(labelpick(['add', project]).stderr).toContain('saved by a newer labelpick');
  expect(readFileSync(file)).toEqual(bytes);
});
