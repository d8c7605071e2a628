import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { newFolder, write } from '../support/files';

const ASKING = [
  "import { rules } from '../../tasks/boxes/rules';",
  "export { rules as own } from '../../tasks/tags/rules';",
  "await import('../../tasks/classes');",
  "if (task.name === 'boxes') act();",
  "if ('tags' !== status.task) act();",
  "switch (name) { case 'classes': act(); }",
  "if (['tags', 'boxes'].includes(name)) act();",
  'act(TASKS.boxes);',
];
const BLIND = [
  "import { TASKS } from '../../tasks';",
  'act(TASKS[name].title);',
  'if (wanted !== task.name) act();',
  "if (pricing.kind === 'boxes') act();",
];

test('the linter lets only a task ask which task it is', () => {
  const root = newFolder();
  for (const part of ['oxlint.config.js', 'lint', 'package.json'])
    cpSync(part, join(root, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  const files = ['main/app', 'renderer', 'tasks/classes', 'tasks/tags', 'tasks/boxes'].map(
    (folder) => `src/${folder}/code.ts`,
  );
  for (const file of files) write(join(root, file), [...ASKING, ...BLIND].join('\n'));

  const args = ['node_modules/oxlint/bin/oxlint', '-c', 'oxlint.config.js', '--format', 'json', ...files];
  const { diagnostics } = JSON.parse(
    spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).stdout,
  );
  const found = diagnostics.flatMap(({ code, filename, labels }) =>
    code === 'labelpick(no-task-question)' ? `${filename}:${labels[0].span.line}` : [],
  );
  const expected = files.slice(0, 2).flatMap((file) => ASKING.map((_, place) => `${file}:${place + 1}`));
  expect(found.sort()).toEqual(expected.sort());
});
