import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { openDatabase } from '../../src/main/store/database';
import { withJobLock } from '../../src/main/store/job-lock';
import { newFolder } from '../support/files';

const FIRST = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
const SECOND = 'ALTER TABLE notes ADD COLUMN seen DEFAULT 0';

function notesAfter(file, migrations) {
  const db = openDatabase(file, migrations);
  const notes = db.prepare('SELECT * FROM notes').all();
  db.close();
  return notes;
}

test('each migration runs once, all or nothing, and a newer file is refused', () => {
  const file = join(newFolder(), 'test.db');
  expect(notesAfter(file, [FIRST])).toEqual([{ text: 'kept' }]);
  expect(() => notesAfter(file, [FIRST, SECOND, 'NOT SQL'])).toThrow('syntax error');
  expect(notesAfter(file, [FIRST])).toEqual([{ text: 'kept' }]);
  expect(notesAfter(file, [FIRST, SECOND])).toEqual([{ text: 'kept', seen: 0 }]);
  expect(() => notesAfter(file, [FIRST])).toThrow('saved by a newer labelpick');
});

test('a database is copied before it is migrated', () => {
  const file = join(newFolder(), 'test.db');
  openDatabase(file, [FIRST], { backUp: true }).close();
  openDatabase(file, [FIRST, 'DELETE FROM notes'], { backUp: true }).close();
  expect(notesAfter(`${file}.version-1.backup`, [FIRST])).toEqual([{ text: 'kept' }]);
});

test('a second job waits for the first, and says so', async () => {
  const folder = newFolder();
  const events = [];
  let release;
  const first = withJobLock(folder, createWork(), () => new Promise((resolve) => (release = resolve)));
  const waiting = createWork(({ stage }) => {
    if (events.length === 0) events.push(stage);
    release();
  });
  await Promise.all([
    first.then(() => events.push('first')),
    withJobLock(folder, waiting, () => events.push('second')),
  ]);
  expect(events).toEqual(['Waiting for another job in this project', 'first', 'second']);
});
