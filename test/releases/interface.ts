// What a program can rely on, as flat lists that two versions can be compared by.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv, write, writeDataset } from '../support/files';

const distinct = (lines) => [...new Set(lines)].sort();

/** Such as `select --budget <>`. `helpOf` gives the help of the command with these words. */
export function commandsIn(helpOf, words = []) {
  const help = helpOf(words);
  const flags = [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)].map(
    ([, flag, value]) => `${flag}${value ? ' <>' : ''}`,
  );
  const listed = help.split(/^Commands:$/m)[1] ?? '';
  const commands = [...listed.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  return [
    ...flags.map((flag) => [...words, flag].join(' ')),
    ...commands.flatMap((name) => commandsIn(helpOf, [...words, name])),
  ];
}

/** The lines of the library's types, without their comments. */
export function libraryDeclarations() {
  const text = readFileSync(join(import.meta.dirname, '../../library.d.ts'), 'utf8');
  return distinct(
    text
      .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '')
      .split('\n')
      .map((line) => line.trim()),
  );
}

function shapeOf(value, path) {
  if (Array.isArray(value))
    return [`${path}: array`, ...value.flatMap((entry) => shapeOf(entry, `${path}[]`))];
  if (value === null || typeof value !== 'object')
    return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([name, field]) => shapeOf(field, `${path}.${name}`));
}

/** Takes a project through every command that prints data. Gives the fields of that JSON, and of the files written. */
export async function outputsOf(labelpick, folder) {
  const { project, pool, labels } = await writeDataset(folder, { pool: 12, labeled: 24 });
  write(join(pool, 'broken.png'), '');
  const lines = [];
  const at = (name) => join(folder, name);
  const run = async (command, ...flags) =>
    lines.push(...shapeOf(JSON.parse(await labelpick([command, project, ...flags, '--json'])), command));
  const columns = (name) => lines.push(`${name}: ${readFileSync(at(name), 'utf8').split('\n')[0]}`);

  const table = write(at('labels.csv'), 'path,label\n0.png,coat\nnowhere.png,coat\n');
  await run('add', '--pool', pool, '--labels', labels);
  const budget = ['--budget', '7', '--price', '0.5', '--checks', '2', '--test-sample', '1'];
  await run('select', '--labels', table, ...budget, '--strategy', 'kcenter', '--out', at('ranking.csv'));
  columns('ranking.csv');
  await run('health');
  await run('export', '--format', 'folder', '--out', at('order'));
  columns('order/batch.csv');
  lines.push(...readdirSync(at('order')).map((name) => `order/${name}`));

  const [unanswered, ...keys] = readCsv(at('order/batch.csv')).map(({ key }) => key);
  const answers = keys.flatMap((key) => [`${key},hat,A`, `${key},cap,B`]);
  await run(
    'receive',
    write(at('answers.csv'), ['key,label,annotator', 'x.png,hat,A', ...answers].join('\n')),
  );
  await run('ledger', '--rework', at('rework.csv'));
  columns('rework.csv');
  await run('export', '--format', 'dataset', '--out', at('dataset'));
  columns('dataset/labels.csv');
  await run('cancel', '--batch', '1');
  await run('status');
  await run('evaluate');
  await run('forecast', '--budget', '2');
  await run('label', '1.png', '--class', 'coat');
  await run('history', '1.png');
  await run('classes', '--rename', 'coat', '--to', 'jacket');
  await run('classes');
  await run('sources');
  await run('undo');
  await run('export', '--format', 'predictions', '--out', at('predicted'));
  columns('predicted/predictions.csv');
  lines.push(`key: ${unanswered.replace(/[0-9a-f]/g, '0')}`);
  return distinct(lines);
}
