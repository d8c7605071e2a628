// The two promises, held against what each release recorded of itself. See test/releases/record.ts.
import { appendFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groups } from 'd3-array';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { burstSearch } from '../../src/main/app/bursts/routines';
import { program } from '../../src/main/cli/program';
import { burstsOf } from '../../src/main/store/bursts';
import { fieldsOf, labelsIn, pinned, restore, visitsTo } from '../releases/held';
import { commandsIn, libraryDeclarations, outputsOf } from '../releases/interface';
import { needFfmpeg } from '../support/clips';
import { lendWeights } from '../support/dinov2';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, readCsv } from '../support/files';
import { swapNames } from '../support/owner';

const { api, cli, engine } = startEngine();
const ROOT = join(import.meta.dirname, '../..');
const RELEASES = join(FIXTURES, 'releases');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Taken away on purpose. Each is excused only while the changelog names it. */
const REMOVED = ['mturk', 'poolFolder', 'reviewAll'].filter((name) =>
  new RegExp(`\\b${name}\\b`).test(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8')),
);
const isRemoved = (line) => REMOVED.some((name) => new RegExp(`\\b${name}\\b`).test(line));

/** A table may have gained columns, a field that was null a value, and an input another type. */
function lost(released, now) {
  const successors = (line) => [
    ...(line.includes('.csv: ') ? [`${line},`] : []),
    ...(line.startsWith('Inputs.') ? [line.replace(/;$/, ' | ')] : []),
    ...(line.endsWith(': null') ? [line.replace(/: null$/, ': '), line.replace(/: null$/, '.')] : []),
  ];
  const hasGrown = (line) => successors(line).some((start) => now.some((other) => other.startsWith(start)));
  return released.filter((line) => !now.includes(line) && !hasGrown(line) && !isRemoved(line));
}

/** The changelog's steps for the scripts of these releases. */
function upgraded(args) {
  const [command, , file] = args;
  if (command !== 'receive') return args;
  if (basename(file).startsWith('coco')) return [...args, '--unmarked-empty'];
  return basename(file).startsWith('mturk') ? [...args, '--label-column', 'Answer.category.label'] : args;
}

/** "The ledger adds annotators up", says the changelog. In these stories two of them failed batch 1's check. */
const ADDED_UP = {
  // Twice 7 images and 10 boxes, at 0.10 each.
  boxes: { sums: { boxes: 20, spent: '3.40' }, check: '4.png' },
  tags: { sums: {}, check: '1.png' },
};

function addedUp(account, { sums, check }) {
  const rework = [{ path: check, reason: 'failed check' }, ...account.rework];
  return { ...account, ...sums, checks: { ...account.checks, answered: 2 }, rework };
}

/** What the release recorded, but for the changes that the changelog names. */
function heldBy(saved) {
  const change = ADDED_UP[basename(saved)];
  return JSON.parse(readFileSync(join(saved, 'held.json'), 'utf8'), (name, value) => {
    if (isRemoved(name)) return undefined;
    return change && value?.rework && value.batch === 1 ? addedUp(value, change) : value;
  });
}

async function labelpick(args) {
  const { status, stdout, stderr } = await cli(upgraded(args));
  if (status !== 0) throw new Error(`labelpick ${args.join(' ')}: ${stderr}`);
  return stdout;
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
  const released = readJson(RELEASES, release, 'interface.json');
  const copyOf = (story) => restore(join(RELEASES, release, story), labelpick);

  test('every command, flag and choice is still there', () => {
    expect(lost(released.commands, commandsIn(program))).toEqual([]);
  });

  test('JSON and files have the fields that they had', async () => {
    expect(lost(released.outputs, await outputsOf(labelpick, newFolder()))).toEqual([]);
  });

  if (released.library)
    test('the library declares what it did', () => {
      expect(lost(released.library, libraryDeclarations(ROOT))).toEqual([]);
    });

  const stories = filesIn(join(RELEASES, release)).filter((name) => name !== 'interface.json');
  describe.each(stories)('its project of %s', (story) => {
    const saved = join(RELEASES, release, story);
    const { fields, ...held } = heldBy(saved);
    const { status, ledger, labels } = held.contents;
    const visits = visitsTo(saved, status);
    if (story === 'season') beforeEach(({ skip }) => needFfmpeg(skip));
    if (story === 'dinov2') {
      beforeEach(({ skip }) => lendWeights(skip));
      // Release 1 had one recipe, and so named no quality.
      status.features = expect.stringContaining(status.features);
    }

    test.each(Object.keys(held))('is as it was: %s', async (title) => {
      findNoBursts();
      const copy = copyOf(story);
      expect(pinned(await visits[title](copy), saved, copy)).toMatchObject(held[title]);
    });

    if (fields.length > 0)
      test('prints and writes the fields that it did', async () => {
        findNoBursts();
        expect(lost(fields, await fieldsOf(copyOf(story)))).toEqual([]);
      });

    test('keeps its labels and its ledger when all its files are read again', async () => {
      findNoBursts();
      const copy = copyOf(story);
      const { reviews, pool, labeled, pending, kept, excluded } = await copy.ask('add');
      expect(reviews).toBeUndefined();
      expect(status).toMatchObject({ pool, labeled, pending, kept, excluded });
      const now = { ledger: await copy.ask('ledger'), labels: await labelsIn(copy) };
      expect(pinned(now, saved, copy)).toMatchObject({ ledger, labels });
    });
  });

  test('its first dataset has its bursts found, and none of them in two splits', async () => {
    const { project, ask, exported } = copyOf('orders');
    const rows = readCsv(join(await exported('dataset'), 'labels.csv'));
    const splits = new Map(rows.map(({ path, split }) => [path, split]));
    const bursts = burstsOf(engine.open(project).db);
    const labeled = (await imagesIn(api, project)).filter(
      ({ id, path }) => bursts.has(id) && splits.has(path),
    );
    const sides = groups(
      labeled,
      ({ id }) => bursts.get(id),
      ({ path }) => splits.get(path),
    );
    expect(new Set(sides.map(([, own]) => own.length))).toEqual(new Set([1]));
    // The test images give way, or the model would lose its labels.
    expect((await ask('evaluate')).warnings.join()).toContain('Those train too');
  });

  test('a file that it received is known again, and one that it undid is not', async () => {
    const { folder, ask } = copyOf('orders');
    const receive = (name) => ask('receive', join(folder, 'order 1 results', name), '--correct');
    for (const name of ['first.json', 'correction.json'])
      expect(await receive(name)).toMatchObject({ repeated: true, changed: [] });
    expect(await receive('undone.json')).toMatchObject({ repeated: false, delivery: 5 });
  });

  test('its table keeps its rows with their pictures when it grows after two names were swapped', async () => {
    const copy = copyOf('corrections');
    // A dataset names a file after its picture.
    const labeled = async () => (await labelsIn(copy)).map(({ file, label }) => [basename(file), label]);
    await copy.ask('add');
    const before = await labeled();
    swapNames(join(copy.folder, 'pool/2.png'), join(copy.folder, 'pool/3.png'));
    appendFileSync(join(copy.folder, 'first.csv'), '\n20.png,owl');
    await copy.ask('add');
    const after = await labeled();
    expect(after).toEqual(expect.arrayContaining(before));
    expect(after).toHaveLength(before.length + 1);
  });
});
