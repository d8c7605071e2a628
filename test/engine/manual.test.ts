import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'oxfmt';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import style from '../../.oxfmtrc.json' with { type: 'json' };
import { program } from '../../src/main/cli/program';
import { toSharp } from '../../src/main/images/pixels';
import { lendWeights } from '../support/dinov2';
import { startEngine } from '../support/engine';
import { fashion, filesIn, newFolder, originalsOf, write, writeDataset } from '../support/files';
import { cocoOf, writeScenes } from '../support/scenes';
import { deliver } from '../support/vendors';

const ROOT = join(import.meta.dirname, '../..');
const { cli } = startEngine();
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

/** Runs a page's commands in a folder. `answer` gives the file that is received for the last package. */
async function runExamples(page, folder, answer) {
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
  for (const [place, args] of commands.entries()) {
    if (args[0] === 'receive')
      write(join(folder, args[2]), await answer(join(folder, commands[place - 1].at(-1))));
    const { status, stderr } = await cli(args);
    expect(status, `${args.join(' ')}: ${stderr}`).toBe(0);
  }
  return commands;
}

test.each(['README.md', 'docs/tutorial.md'])('the commands of %s run as they are written', async (page) => {
  const { folder, pool } = await writeDataset(newFolder(), { pool: 260, labeled: 60 });
  renameSync(pool, join(folder, 'photos'));
  await runExamples(page, folder, async (order) =>
    readFileSync(await deliver(order, ['label-studio', 'export.json'], () => ['bag'])),
  );
  expect(filesIn(folder)).toEqual(expect.arrayContaining(['birds-dataset', 'birds-model']));
});

/** Each makes the files that its guide names, and gives a vendor's answers to a package. */
const GUIDES = {
  async 'camera-traps'(folder) {
    const [garments, rows] = [await fashion(), ['path,Site,Camera']];
    for (const [number, { pixels, name }] of garments.slice(0, 600).entries()) {
      const camera = number % 12;
      const path =
        number < 60
          ? `labeled/${name === 'bag' ? 'marten' : name}/${number}.png`
          : `disk-${camera < 6 ? 'a' : 'b'}/cam ${camera}/${number}.png`;
      write(join(folder, path), await toSharp(pixels).png().toBuffer());
      rows.push(`${path},${camera === 0 ? 'village' : 'forest'},${camera}`);
    }
    write(join(folder, 'sites.csv'), rows.join('\n'));
    return (order) => {
      const label = { tags: ['marten'], objects: [] };
      const answers = filesIn(join(order, 'images')).map((name) => ({ file: `images/${name}`, label }));
      return JSON.stringify({ labelpick: 'answers', version: 1, annotator: 'A', answers });
    };
  },
  async defects(folder) {
    const truths = new Map();
    for (const [number, { pixels, name }] of (await fashion()).slice(0, 600).entries()) {
      const truth = { trouser: 'scratch', bag: 'dent' }[name] ?? 'good';
      truths.set(Buffer.from(pixels.data).toString('base64'), truth);
      write(
        join(folder, number < 120 ? `labeled/${truth}` : 'parts', `${number}.png`),
        await toSharp(pixels).png().toBuffer(),
      );
    }
    const look = async (file) => [
      truths.get((await sharp(file).greyscale().raw().toBuffer()).toString('base64')),
    ];
    return async (order) => readFileSync(await deliver(order, ['label-studio', 'export.json'], look));
  },
  async outlines(folder, skip) {
    lendWeights(skip);
    vi.stubEnv('LABELPICK_FEATURES', '');
    onTestFinished(vi.unstubAllEnvs);
    const { pool, labels } = await writeScenes(folder, 'masks', { scenes: 24, labeled: 6 });
    renameSync(pool, join(folder, 'photos'));
    renameSync(labels, join(folder, 'drawn.json'));
    return async (order) => {
      const [names, originals] = [
        filesIn(join(order, 'images')),
        await originalsOf(order, join(folder, 'photos')),
      ];
      const scenes = originals.map((name) => parseInt(name));
      return JSON.stringify(cocoOf(scenes, 'masks', (scene) => names[scenes.indexOf(scene)]));
    };
  },
};

test.for(Object.keys(GUIDES))('the guide %s runs from a folder to a model', async (guide, { skip }) => {
  const folder = newFolder();
  const answer = await GUIDES[guide](folder, skip);
  const commands = await runExamples(`docs/guides/${guide}.md`, folder, answer);
  const ofModel = commands.find((args) => args.join(' ').includes('--format model'));
  expect(filesIn(join(folder, ofModel.at(-1)))).toEqual(['model.onnx']);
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
