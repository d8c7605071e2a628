import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fitEffort } from '../../src/main/api/contract';
import { normals, seeded } from '../../src/main/compute/random';
import { BOX_WRITERS } from '../support/box-files';
import { imagesIn, labelsIn, startEngine } from '../support/engine';
import { fashion, filesIn, newFolder, originalsOf, write, writeDataset } from '../support/files';

const { api, run, cli, engine } = startEngine();
const json = async (...args) => JSON.parse((await cli([...args, '--json'])).stdout);
const tagged = (name) => ({ tags: [name], objects: [] });

async function newProject(sizes, request) {
  const { project, pool, labels } = await writeDataset(newFolder(), sizes);
  const call = (route, input) => run(api[route]({ project, ...input }));
  await call('add', { pool, labels, ...request });
  async function send(more) {
    const out = join(newFolder(), 'order');
    await call('export', { format: 'folder', out, ...more });
    const html = readFileSync(join(out, 'label.html'), 'utf8');
    return { out, html, order: JSON.parse(/id="order">(.*?)<\/script>/s.exec(html)[1]) };
  }
  return { project, pool, call, send, ask: (route, input) => api[route]({ project, ...input }) };
}

function answersFile(annotator, answers, folder = newFolder()) {
  return write(
    join(folder, 'answers.json'),
    JSON.stringify({ labelpick: 'answers', version: 1, annotator, answers }),
  );
}

test('a batch that the owner labels keeps its roles, its account and its undo, and costs nothing', async () => {
  const { project, call, ask } = await newProject({ pool: 150, labeled: 100 });
  const pricing = { kind: 'flat', price: '0.10' };
  const { picks } = await call('select', {
    strategy: 'random',
    budget: 60,
    testSample: 6,
    checks: 4,
    pricing,
  });
  const withRole = (role) => picks.slice(0, 60).flatMap((pick) => (pick.role === role ? pick.id : []));
  const before = await labelsIn(api, project);
  await call('takeBatch', { batch: 1 });
  const subject = { kind: 'batch', id: 1 };
  const { images, guesses, examples } = await call('worklist', { subject });

  const guessed = guesses.map(({ id }) => id);
  expect(guessed).toHaveLength(60 - 3 * 10);
  expect(withRole('train')).toEqual(expect.arrayContaining(guessed));
  expect(images.filter(({ label, isDone }) => label || isDone)).toEqual([]);
  const inBatch = new Set(images.map(({ source }) => source));
  expect(examples.filter(({ source }) => inBatch.has(source))).toEqual([]);

  const answer = (some, label) =>
    call('saveAnswers', { batch: 1, answers: some.map(({ id }) => ({ id, label, timing: { seconds: 2 } })) });
  const [first] = [
    await answer(images.slice(0, 10), tagged('odd')),
    await answer(images.slice(10), tagged('odd')),
  ];
  const { batches, paces } = await ask('ledger');
  expect(batches[0]).toMatchObject({
    returned: 60,
    owed: 0,
    cost: null,
    spent: '0.00',
    checks: { answered: 4, right: 0 },
  });
  expect(paces).toMatchObject([{ annotator: null, singly: { images: 60, seconds: 2 } }]);
  expect(await labelsIn(api, project)).toMatchObject(before);
  expect(await call('evaluate')).toMatchObject({ labels: 150, scored: 6 });
  expect((await cli(['status', project])).stdout).toContain('by random, yours to label');

  await call('takeAnswersBack', { edit: first });
  expect((await call('worklist', { subject })).images.map(({ isDone }) => isDone)).toEqual(
    range(60).map((place) => place >= 10),
  );
  expect(await call('undo')).toMatchObject({ edit: 'Label 50 images of batch 1' });
  expect(await labelsIn(api, project)).toEqual(before);
  expect(await ask('ledger')).toMatchObject({ batches: [{ owed: 60 }], paces: [] });
  await expect(answer([picks.at(-1)], tagged('odd'))).rejects.toThrow('no such image to label in batch 1');
});

test('the guesses follow the labels, from none', async () => {
  const { project, call } = await newProject({ pool: 60, labeled: 0 }, { labels: undefined });
  await call('select', { strategy: 'random', budget: 60 });
  await call('takeBatch', { batch: 1 });
  expect(await call('guessBatch', { batch: 1 })).toEqual([]);
  const answers = (await imagesIn(api, project))
    .slice(0, 20)
    .map(({ id }, place) => ({ id, label: tagged(place % 2 ? 'a' : 'b') }));
  await call('saveAnswers', { batch: 1, answers });
  const guesses = await call('guessBatch', { batch: 1 });
  expect(guesses.map(({ label, others }) => [...label.tags, ...others].sort().join())).toEqual(
    Array(40).fill('a,b'),
  );
});

test('a class keeps its colour when another comes before it', async () => {
  const { call, ask } = await newProject({ pool: 5, labeled: 30 });
  const before = await ask('classes');
  await call('describeClass', { name: 'aardvark' });
  const [added, ...others] = await ask('classes');
  expect(others).toEqual(before);
  expect(before.map(({ colour }) => colour)).not.toContain(added.colour);
});

describe('the page of a package', () => {
  test('is told no path, and nothing that sets a check or a test image apart', async () => {
    const { call, send, pool, project } = await newProject({ pool: 100, labeled: 100 });
    await call('select', { strategy: 'random', budget: 50, testSample: 5, checks: 5 });
    const { html, order, out } = await send({ prelabels: true });
    const secrets = (await imagesIn(api, project)).flatMap(({ hash, path }) => [
      hash.slice(0, 16),
      `"${path}"`,
    ]);
    expect([pool, project, ...secrets].filter((secret) => html.includes(secret))).toEqual([]);
    expect(order.images).toEqual(
      filesIn(join(out, 'images')).map((name, id) => ({
        id,
        source: `images/${name}`,
        width: 28,
        height: 28,
      })),
    );
    expect(order.guesses.map(({ place }) => place).sort((a, b) => a - b)).toEqual(range(20));
    expect(order.guesses.filter(({ burst }) => !order.guesses.some(({ id }) => id === burst))).toEqual([]);
    expect((await send()).order.guesses).toEqual([]);
    await call('export', { format: 'cvat', out: join(out, '../cvat') });
    expect(existsSync(join(out, '../cvat/label.html'))).toBe(false);
  });

  test('has its answers read in part and then whole, alone or in the folder, and a delivery reviewed', async () => {
    const { call, ask, send, pool, project } = await newProject({ pool: 30, labeled: 40 });
    await call('select', { strategy: 'random', budget: 12 });
    const { order, out } = await send();
    const [garments, originals] = [await fashion(), await originalsOf(out, pool)];
    const truths = originals.map((name) => order.classes[garments[600 + parseInt(name)].label % 3].name);
    const answers = order.images.map(({ source }, place) => ({
      file: source,
      label: place === 11 ? null : tagged(truths[place]),
      timing: { seconds: 2, isInGrid: place < 4, planted: Number(place === 0), missed: Number(place === 0) },
    }));
    expect(await call('receive', { file: answersFile('Ana', answers.slice(0, 5)) })).toMatchObject({
      matched: 5,
      skipped: 0,
    });
    answersFile('Ana', answers, out);
    expect(await call('receive', { file: out })).toMatchObject({ labeled: 6, changed: [], skipped: 1 });
    expect(await labelsIn(api, project)).toMatchObject(
      Object.fromEntries(range(11).map((place) => [originals[place], truths[place]])),
    );
    expect((await cli(['ledger', project])).stdout).toContain(
      'Ana: 2.0 s each for 8 images singly; 2.0 s each for 4 images in the grid; 1 of 1 planted image got through',
    );

    const subject = { kind: 'delivery', id: 1 };
    const { guesses } = await call('worklist', { subject });
    expect(guesses.flatMap(({ label }) => label.tags).sort()).toEqual(truths.slice(0, 5).sort());
    await call('saveAnswers', {
      answers: guesses.slice(0, 2).map(({ id }) => ({ id, label: tagged('mine') })),
    });
    expect((await call('worklist', { subject })).images).toHaveLength(3);

    await call('receive', { file: answersFile('Bo', [{ ...answers[6], label: tagged('other') }]) });
    const [{ votes }] = (await ask('ledger')).conflicts;
    expect(Object.fromEntries(votes.map((vote) => [vote.class, vote.annotators]))).toEqual({
      [truths[6]]: ['Ana'],
      other: ['Bo'],
    });
    await expect(call('receive', { file: answersFile('Bo', [{ file: 'x', label: 'fox' }]) })).rejects.toThrow(
      'at answers.0.label',
    );
  });

  test('is allowed all the money for boxes, and has images enough to use it', async () => {
    const boxes = range(2).map((place) => ({ class: 'fox', x: 9 * place, y: 4, width: 7, height: 12 }));
    const labels = BOX_WRITERS.coco(
      newFolder(),
      range(20).map((place) => ({
        name: `${place}.png`,
        width: 28,
        height: 28,
        boxes: boxes.slice(place % 2),
      })),
    );
    const { project, call, send } = await newProject({ pool: 150, labeled: 0 }, { labels });
    const select = (...more) => json('select', project, '--money', '6', '--price-per-box', '0.10', ...more);
    const [careful, whole] = [await select(), await select('--until-spent')];
    expect(1.5 * careful.images).toBeLessThan(60);
    expect(1.5 * whole.images).toBeGreaterThan(60);
    await expect(call('export', { format: 'cvat', out: join(newFolder(), 'order') })).rejects.toThrow(
      'would not stop in time',
    );
    const { order, out } = await send();
    expect(order.allowance).toEqual({ total: 1e6 * Number(whole.cost), perImage: 0, perBox: 1e5 });
    expect(Number(whole.cost)).toBeGreaterThanOrEqual(5.8);
    expect(Number(whole.cost)).toBeLessThanOrEqual(6);
    expect(readFileSync(join(out, 'instructions.html'), 'utf8')).not.toContain('any tool that draws');
  });
});

describe('the effort model', () => {
  /** People's times scatter by a factor, whose mean is 1. */
  const scatter = (count, seed) => normals(count, 0.25, seeded(seed)).map((z) => Math.exp(z - 0.25 ** 2 / 2));

  test.each([
    [2, 5],
    [4, 4],
    [3, 0],
  ])('finds %d s and %d s more in simulated timings, within a tenth', (base, extra) => {
    const fits = range(20).map((seed) => {
      const [random, luck] = [seeded(seed, 'images'), scatter(2000, seed)];
      const unfamiliarities = range(2000).map(random);
      return fitEffort(
        unfamiliarities.map((unfamiliarity, place) => ({
          unfamiliarity,
          seconds: (base + extra * unfamiliarity) * luck[place],
        })),
      );
    });
    const isClose = (fit) =>
      Math.abs(fit.baseSeconds - base) <= base / 10 && Math.abs(fit.extraSeconds - extra) <= extra / 10;
    expect(
      mean(fits, (fit) => Number(isClose(fit) && fit.orderMatters === extra > 0)),
    ).toBeGreaterThanOrEqual(0.9);
  });

  test("is fitted to Label Studio's times, without their pauses, and then prices the next batch", async () => {
    const { project, call, send } = await newProject({ pool: 700, labeled: 0 }, { labels: undefined });
    const pricing = { kind: 'hourly', rate: '10', baseSeconds: 2, extraSeconds: 6 };
    const { picks } = await call('select', { strategy: 'random', budget: 500, pricing });
    expect(await call('effortFit')).toBeNull();
    const { order, out } = await send({ classes: ['a', 'b'] });

    // Each takes what the order's own estimate has for it: the way to the nearest of those before it.
    const { rows } = engine.open(project).db;
    const positions = new Map(
      rows`SELECT key, position FROM picks WHERE batch_id = 1`.map(({ key, position }) => [
        key,
        new Float32Array(new Uint8Array(position).buffer),
      ]),
    );
    const inOrder = order.images.map(({ source }) => positions.get(/k[0-9a-f]{12}/.exec(source)[0]));
    const between = (a, b) => Math.sqrt(sum(a, (value, i) => (value - b[i]) ** 2));
    const seconds = inOrder.map(
      (own, turn) => 2 + 6 * Math.min(1, ...inOrder.slice(0, turn).map((other) => between(own, other))),
    );
    // The estimate gives the first image no extra time.
    expect(sum(seconds) - 6).toBeCloseTo(picks[499].totalSeconds, 0);

    const luck = scatter(500, 0).map((factor) => 1 + (factor - 1) / 5);
    const tasks = order.images.map(({ source }, turn) => ({
      data: { image: source },
      annotations: [
        {
          completed_by: 1,
          lead_time: turn % 100 === 50 ? 1800 : seconds[turn] * luck[turn],
          created_at: new Date(1.8e12 + 9000 * turn).toISOString(),
          result: [{ from_name: 'label', type: 'choices', value: { choices: [turn % 2 ? 'a' : 'b'] } }],
        },
      ],
    }));
    await call('receive', { file: write(join(out, '../export.json'), JSON.stringify(tasks.toReversed())) });
    const { effort } = await json('ledger', project, '--effort');
    expect(effort).toMatchObject({ images: 495, orderMatters: true, isOwners: false });
    expect(Math.abs(effort.baseSeconds - 2)).toBeLessThan(0.2);
    expect(Math.abs(effort.extraSeconds - 6)).toBeLessThan(0.6);

    const select = (...more) =>
      json('select', project, '--budget', '5', '--strategy', 'random', '--hourly-rate', '10', ...more);
    expect((await select()).pricing).toMatchObject({
      baseSeconds: effort.baseSeconds,
      extraSeconds: effort.extraSeconds,
    });
    expect((await select('--base-seconds', '1')).pricing).toMatchObject({ baseSeconds: 1, extraSeconds: 3 });
  });
});
