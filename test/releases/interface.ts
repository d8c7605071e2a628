// What a program can rely on, as flat lists that two versions can be compared by.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv, write, writeDataset } from '../support/files';

const distinct = (lines) => [...new Set(lines)].sort();

/** Such as `select --budget <>` and `export --format coco`. */
export function commandsIn({ options, commands }, words = []) {
  const flags = options.flatMap(({ long, required, argChoices = [] }) =>
    [required ? '<>' : [], ...argChoices].map((value) => [...words, long, value].flat().join(' ')),
  );
  return [...flags, ...commands.flatMap((command) => commandsIn(command, [...words, command.name()]))];
}

/** The lines of the library's types, each after the name of its interface. A choice of words has a line for each. */
export function libraryDeclarations(checkout) {
  const text = readFileSync(join(checkout, 'library.d.ts'), 'utf8').replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '');
  return distinct(
    text.split(/^export /m).flatMap((declaration) => {
      const [first, ...members] = declaration.trim().split(/\s*\n\s*/);
      const name = /^interface (\w+)/.exec(first)?.[1];
      if (!name) return first || [];
      return members.flatMap((member) => {
        const [, field, choices] = /^(\w+\??): ('.*');$/.exec(member) ?? [];
        return choices?.split(' | ').map((choice) => `${name}.${field}: ${choice}`) ?? `${name}.${member}`;
      });
    }),
  );
}

export function shapeOf(value, path) {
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
