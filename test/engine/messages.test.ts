import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { spell, spellAll, SPELLINGS } from '../../src/main/api/spelling';
import { program } from '../../src/main/cli/program';
import { openSqlite } from '../../src/main/store/sqlite';
import { BUTTONS } from '../../src/renderer/messages/buttons';
import { startEngine } from '../support/engine';
import { FIXTURES, newFolder } from '../support/files';

const { labelpick, cli } = startEngine();
const SOURCE = join(import.meta.dirname, '../../src');
const sources = readdirSync(SOURCE, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => [file.replaceAll('\\', '/'), readFileSync(join(SOURCE, file), 'utf8')]);

const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];
const FLAGS = new Set(withSubcommands(program).flatMap(({ options }) => options.map(({ long }) => long)));
const COMMANDS = program.commands.map((command) => command.name());
const flagsIn = (text) => text.match(/(?<!var\()--[a-z][a-z-]*/g) ?? [];

/** The sentences of some source that name a flag or a command. A single word is another program's argument. */
function offendersIn(code) {
  const texts = [];
  new Visitor({
    Literal: ({ value }) => texts.push(String(value)),
    JSXText: ({ value }) => texts.push(value),
    TemplateLiteral: ({ quasis }) => texts.push(quasis.map(({ value }) => value.cooked).join('X')),
  }).visit(
    parseSync('source.tsx', code, { lang: code.includes('</') || code.includes('/>') ? 'tsx' : 'ts' })
      .program,
  );
  const command = new RegExp(`labelpick (${COMMANDS.join('|')})\\b`);
  return texts.filter((text) => / /.test(text) && (flagsIn(text).length > 0 || command.test(text)));
}

test.each([
  "throw new UserError('Add a pool (--pool).');",
  "warn('--quality is for DINOv2.');",
  'const note = `${file} has changed. Run "labelpick add".`;',
  'const note = `Leave out --${name}s, or use ${rest ? `--jobs ${n}` : ""}.`;',
  'const view = <p>Run labelpick setup search.</p>;',
])('the search for flags finds %s', (code) => {
  expect(offendersIn(code)).not.toEqual([]);
});

test('outside the command line, no sentence names a flag or a command', () => {
  // The migrations look for the sentences that earlier formats saved, and SQL's comments start like flags.
  const engine = sources.filter(([file]) => !/^main\/(cli\/|api\/spelling|store\/migrations\/)/.test(file));
  expect(engine.length).toBeGreaterThan(400);
  expect(engine.flatMap(([file, code]) => offendersIn(code).map((text) => `${file}: ${text}`))).toEqual([]);
  // A batch's report shows the command that would select it again.
  const makingFlags = engine.filter(([, code]) => /(?<!function )flagOf\(/.test(code));
  expect(makingFlags.map(([file]) => file)).toEqual(['main/app/send/report.ts']);
});

test.each(Object.entries(SPELLINGS))('the command line has what it advises for %s', (_, spelling) => {
  const [, quoted = ''] = /"labelpick ([^"]*)"/.exec(spelling) ?? [];
  const words = quoted.split(' ').filter((word) => /^[a-z]/.test(word));
  const command = words.reduce(
    (parent, word) =>
      parent?.registeredArguments[0]?.argChoices?.includes(word)
        ? parent
        : parent?.commands.find((own) => own.name() === word),
    program,
  );
  expect(words.length + flagsIn(spelling).length).toBeGreaterThan(0);
  expect(command.options.map(({ long }) => long)).toEqual(expect.arrayContaining(flagsIn(quoted)));
  expect(flagsIn(spelling).filter((flag) => !FLAGS.has(flag))).toEqual([]);
});

test('some part of the page serves each button for a remedy', () => {
  const served = sources.flatMap(([, code]) =>
    [...code.matchAll(/useRemedy\(\s*'(\w+)'|CONTROL\.(\w+)/g)].map(([, hook, ref]) => BUTTONS[hook ?? ref]),
  );
  expect(Object.values(BUTTONS).filter((button) => button && !served.includes(button))).toEqual([]);
});

test('a result is spelled throughout, whatever its classes are called', () => {
  const warnings = ['Plain.', { text: 'It has changed.', remedy: 'scanAgain' }];
  const result = { classes: { text: 3, remedy: 1 }, batches: [{ warnings, cost: null }] };
  expect(spellAll(result)).toEqual({
    classes: result.classes,
    batches: [{ warnings: ['Plain.', 'It has changed. "labelpick add" does that.'], cost: null }],
  });
  expect(spell({ text: 'No.', remedy: { leaveOut: 'topK' } })).toBe('No. Leave out --top-k.');
});

test("a worker's failure keeps its remedy", async () => {
  const project = join(newFolder(), 'empty.labelpick');
  await labelpick.api.create({ project });
  await expect(finish(labelpick.api.makeSurvey({ project }))).rejects.toMatchObject({
    data: { text: expect.not.stringContaining('--'), remedy: 'choosePool' },
  });
});

test('the sentences that format 2 saved lose their flags, and get their remedies', async () => {
  const project = join(newFolder(), 'saved.labelpick');
  cpSync(join(FIXTURES, 'releases/2/orders/project.db'), join(project, 'project.db'));
  openSqlite(join(project, 'project.db'))
    .exec(
      `UPDATE batches SET notes = json_array('A "plain" one.', 'If one kind fills the pool, aim for what is rare (--aim rare).');
       INSERT INTO skipped_files SELECT id, 'a.mp4',
         'Reading a video needs ffmpeg. Install it, or run "labelpick setup ffmpeg", and scan again.' FROM sources WHERE in_pool;
       INSERT INTO skipped_files SELECT id, 'b.png', 'The file is empty.' FROM sources WHERE in_pool`,
    )
    .close();
  const { skipped, batches } = await labelpick.api.status({ project });
  expect(batches[0].notes).toEqual([
    'A "plain" one.',
    { text: 'If one kind fills the pool, aim for what is rare.', remedy: 'aimForRare' },
  ]);
  expect(skipped.map(({ reason }) => reason)).toEqual([
    { text: 'Reading a video needs ffmpeg. Install it, and scan again.', remedy: 'setUpFfmpeg' },
    'The file is empty.',
  ]);
  const printed = JSON.parse((await cli(['status', project, '--json'])).stdout);
  expect([printed.skipped[0].reason, printed.batches[0].notes[1]]).toEqual([
    expect.stringContaining('labelpick setup ffmpeg'),
    expect.stringContaining('--aim rare'),
  ]);
});
