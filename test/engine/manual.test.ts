import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'oxfmt';
import { expect, onTestFinished, test } from 'vitest';
import style from '../../.oxfmtrc.json' with { type: 'json' };
import { program } from '../../src/main/cli/program';
import { startEngine } from '../support/engine';
import { newFolder, writeDataset } from '../support/files';
import { deliver } from '../support/vendors';

const ROOT = join(import.meta.dirname, '../..');
const { cli } = startEngine();
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

test.each(['README.md', 'docs/tutorial.md'])('the commands of %s run as they are written', async (page) => {
  const { folder, pool } = await writeDataset(newFolder(), { pool: 260, labeled: 60 });
  renameSync(pool, join(folder, 'photos'));
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const examples = textOf(page)
    .match(/```sh.*?```/gs)
    .join('\n');
  const commands = [...examples.matchAll(/^(?:npx )?labelpick (.*)$/gm)].map(([, line]) => line.split(' '));
  expect(commands.map(([name]) => name)).toEqual(
    expect.arrayContaining(['select', 'export', 'receive', 'evaluate']),
  );
  for (const args of commands) {
    if (args[0] === 'receive')
      renameSync(
        await deliver(join(folder, 'order-1'), ['label-studio', 'export.json'], () => ['bag']),
        args[2],
      );
    const { status, stderr } = await cli(args);
    expect(status, `${args.join(' ')}: ${stderr}`).toBe(0);
  }
});

test('every link of the manual leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((file) => join('docs', file)),
  ].filter((file) => file.endsWith('.md'));
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

/** "npx vitest run manual --update" writes it anew. */
test("the command reference is what the command line's own definitions give", async () => {
  const help = program.createHelp();
  const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
  const row = (term, meaning) =>
    `| ${[`\`${term}\``, meaning].map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  function sectionsOf(command, path) {
    if (command.commands.length > 0)
      return command.commands.flatMap((own) => sectionsOf(own, [...path, own.name()]));
    const rows = [
      ...command.registeredArguments.map((argument) =>
        row(help.argumentTerm(argument).toUpperCase(), help.argumentDescription(argument)),
      ),
      ...command.options.map((option) => row(help.optionTerm(option), help.optionDescription(option))),
    ];
    return [
      `## ${path.join(' ')}`,
      sentence(command.description()),
      `\`${help.commandUsage(command)}\``,
      ['| Argument or option | Meaning |', '| - | - |', ...rows].join('\n'),
    ];
  }
  const file = join(ROOT, 'docs/commands.md');
  const page = [
    '# Commands',
    "This page is made from the command line's own definitions. [The command line](command-line.md) has what all commands share. With no command, `labelpick [PROJECT]` opens the window.",
    ...sectionsOf(program, []),
  ].join('\n\n');
  await expect((await format(file, page, style)).code).toMatchFileSnapshot(file);
});
