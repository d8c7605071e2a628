import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseDinov2 } from '../../src/main/features/choice';
import { extractorOf } from '../../src/main/sources/features/extractor-choice';
import { openSqlite } from '../../src/main/store/sqlite';
import { startEngine } from '../support/engine';
import { FIXTURES, newFolder } from '../support/files';

const { api, run, engine } = startEngine();
const CROPPED = `'{"kind":"dinov2","side":224}'`;
const OF_FORMAT_1 = `UPDATE project SET extractor = ${CROPPED}`;
const OF_FORMAT_2 = `UPDATE embeddings SET extractor = ${CROPPED}`;

function savedProject(story, changes) {
  const project = join(newFolder(), 'saved.labelpick');
  cpSync(join(FIXTURES, 'releases', story, 'project.db'), join(project, 'project.db'));
  openSqlite(join(project, 'project.db')).exec(changes).close();
  return project;
}

test.each([
  ['1/orders', false, OF_FORMAT_1],
  ['1/orders', true, `${OF_FORMAT_1}; UPDATE batches SET stale = 1`],
  ['2/season', false, `${OF_FORMAT_2}; UPDATE draft SET inputs = 'revision ' || revision FROM project`],
  ['2/season', true, OF_FORMAT_2],
])(
  "%s with release 1's DINOv2 gets today's, and its draft's staleness stays %s",
  async (story, stale, changes) => {
    const [project, untouched] = [savedProject(story, changes), savedProject(story, '')];
    const { picks, budget } = await api.draft({ project: untouched });
    expect(await api.draft({ project })).toMatchObject({ picks, budget, stale });
    expect(await api.marks({ project })).toEqual(await api.marks({ project: untouched }));
    expect(extractorOf(engine.open(project).db)).toEqual(chooseDinov2());
    expect((await api.status({ project })).warnings[0]).toContain('reads its images again');
  },
);

test('the notice of new features lasts until a scan', async () => {
  const project = savedProject('2/tags', OF_FORMAT_2);
  const pool = join(FIXTURES, 'releases/2/tags/pool');
  const { warnings } = await run(api.add({ project, pool, features: 'builtin' }));
  expect(warnings).not.toContainEqual(expect.stringContaining('reads its images again'));
});
