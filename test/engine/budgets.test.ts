import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Big from 'big.js';
import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { budgetFor, reaches, sizeFor } from '../../src/main/domain/batches/budget';
import { STRATEGIES } from '../../src/main/selection/registry';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, originalsOf, readCsv, write, writeDataset } from '../support/files';

const { api, run } = startEngine();
const POOL = 80;
const centsOf = (path) => 1 + ((7 * parseInt(path)) % 20);
const flat = (price) => ({ kind: 'flat', price });
const hourly = { kind: 'hourly', rate: '18', baseSeconds: 2, extraSeconds: 10 };
const batchOf = ({ picks, budget }) => picks.slice(0, budget).map(({ path }) => path);
let inputs, table;
const select = (request) => run(api.select({ project: inputs.project, ...request }));
const priceTable = (text, rest = {}) => ({
  kind: 'table',
  file: write(join(newFolder(), 'prices.csv'), text),
  ...rest,
});

beforeAll(async () => {
  inputs = await writeDataset(newFolder(), { pool: POOL, labeled: 60 });
  copyFileSync(
    join(inputs.labels, 'bag', filesIn(join(inputs.labels, 'bag'))[0]),
    join(inputs.pool, 'labeled copy.png'),
  );
  await run(api.add(inputs));
  table = priceTable(
    `path,price\n${range(POOL)
      .map((item) => `${item}.png,${centsOf(item) / 100}`)
      .join('\n')}`,
  );
});

test.each([
  ...STRATEGIES.map(({ name, defaults }) => [name, 'subsets' in defaults ? { subsets: 20 } : {}]),
  ['facility', { solver: 'knapsack' }],
])('%s %o picks nothing labeled, and never spends more than the budget', async (strategy, options) => {
  expect(batchOf(await select({ strategy, options, budget: POOL })).sort()).toEqual(
    range(POOL)
      .map((item) => `${item}.png`)
      .sort(),
  );
  for (const pricing of [flat('0.07'), table, hourly]) {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 20, max: 300 }), async (cents) => {
        const money = (cents / 100).toFixed(2);
        const draft = await select({ strategy, options, pricing, money });
        expect(new Big(draft.cost).lte(money)).toBe(true);
        expect(draft.picks.slice(draft.budget).every(({ totalCost }) => new Big(totalCost).gt(money))).toBe(
          true,
        );
        if (pricing.kind === 'flat') expect(draft.budget).toBe(Math.floor(cents / 7));
        if (pricing === table) expect(draft.cost).toBe((sum(batchOf(draft), centsOf) / 100).toFixed(2));
      }),
      { numRuns: 3 },
    );
  }
});

test('a new price or rate, or a budget in either unit, ranks nothing again', async () => {
  await select({ budget: 10 });
  expect(await select({ pricing: flat('0.1'), money: '0.3' })).toMatchObject({
    budget: 3,
    cost: '0.30',
    money: '0.30',
  });
  expect([...run.stages]).toEqual([]);
  await api.moveBudget({ project: inputs.project, money: '1000' });
  expect(await api.draft(inputs)).toMatchObject({ budget: POOL, cost: '8.00' });
  await api.moveBudget({ project: inputs.project, budget: 5 });
  expect(await api.draft(inputs)).toMatchObject({ budget: 5, cost: '0.50', money: null });

  const { budget } = await select({ pricing: hourly, money: '1' });
  expect((await select({ pricing: { ...hourly, rate: '36' }, money: '2' })).budget).toBe(budget);
  expect([...run.stages]).toEqual([]);
});

test('the budget ends in the page where the engine then saves it', async () => {
  const { project } = inputs;
  for (const pricing of [flat('0.07'), table, hourly]) {
    const draft = await select({ strategy: 'random', budget: 30, pricing });
    const running = draft.picks.map(({ units }) => units);
    // Just what a prefix costs, and a little less.
    const cost = new Big(draft.picks[19].totalCost);
    for (const money of [cost, cost.minus('0.001')].map(String)) {
      const budget = budgetFor({ money }, draft.pricing);
      expect(reaches(running, budget, draft)).toBe(true);
      await api.moveBudget({ project, money });
      const affordable = draft.picks.filter(({ totalCost }) => new Big(totalCost).lte(money)).length;
      expect([sizeFor(running, budget), (await api.draft({ project })).budget]).toEqual([
        affordable,
        affordable,
      ]);
    }
  }
});

test('facility prefers cheap images, and the knapsack programme runs again for each budget', async () => {
  const byCount = sum(batchOf(await select({ strategy: 'facility', budget: 20 })), centsOf);
  expect(
    sum(batchOf(await select({ strategy: 'facility', pricing: table, budget: 20 })), centsOf),
  ).toBeLessThan(0.7 * byCount);

  expect(await select({ strategy: 'facility', options: { solver: 'knapsack' }, budget: 20 })).toMatchObject({
    nested: false,
  });
  await expect(api.moveBudget({ project: inputs.project, budget: 19 })).rejects.toThrow('Select again');
});

test('a price table may be written in other ways, and leave some images to a default', async () => {
  const pricing = priceTable(
    '\uFEFFQuote\r\nFile Name;Cost (EUR)\r\n.\\3.PNG;0,50 €\r\ngone.png;1\r\n4.png;\r\n',
    { otherwise: '0.01' },
  );
  expect(await select({ pricing, budget: POOL })).toMatchObject({
    cost: '1.29',
    notes: expect.arrayContaining([expect.stringContaining('gone.png')]),
  });
});

test.each([
  [() => ({ money: '1' }), 'A budget in money needs prices.'],
  [() => ({ money: '1', budget: 1, pricing: flat('1') }), 'either in images'],
  [
    () => ({ money: '0.06', pricing: flat('0.07') }),
    'A budget of 0.06 buys nothing, since the first image costs 0.07.',
  ],
  [() => ({ money: '1', pricing: flat('0.00') }), 'The price must be more than zero.'],
  [() => ({ money: '1', pricing: priceTable('path,price\n1.png,1') }), 'has no price for 79 images'],
  [
    () => ({ money: '1', pricing: priceTable('path,price\n1.png,1\n1,2') }),
    'gives 1.png two different prices',
  ],
  [
    () => ({ money: '1', pricing: priceTable('path,price\n1.png,1\n2.png,n/a') }),
    /The price in row 3 of .* is "n\/a"/,
  ],
  [
    () => ({ budget: 1, options: { beta: 5 } }),
    'An option of dulo and dulo-paper was given to auto. Leave out --beta.',
  ],
])('bad request %# is refused, and the draft stays', async (request, message) => {
  const before = await select({ strategy: 'random', budget: 2 });
  await expect(select(request())).rejects.toThrow(message);
  expect(await api.draft(inputs)).toEqual(before);
});

test('under the effort model, the export is in work order', async () => {
  const draft = await select({ pricing: hourly, budget: 30 });
  expect(draft.picks[29].totalSeconds).toBeLessThan(30 * 2 + 29 * 10);
  const { file } = await run(
    api.saveRanking({ project: inputs.project, out: join(inputs.folder, 'ranking.csv') }),
  );
  const ranking = readCsv(file);
  expect(ranking.reduce((total, { cost }) => total.plus(cost), new Big(0)).toFixed(2)).toBe(draft.cost);

  const { folder } = await run(
    api.export({ project: inputs.project, format: 'folder', out: join(inputs.folder, 'order') }),
  );
  const sheet = readCsv(join(folder, 'batch.csv'));
  expect(sheet.map((row) => row.file)).toEqual(
    filesIn(join(folder, 'images')).map((name) => `images/${name}`),
  );
  const originals = await originalsOf(folder, inputs.pool);
  expect(originals).toEqual(ranking.toSorted((a, b) => a.work_order - b.work_order).map(({ path }) => path));
  expect(originals).not.toEqual(batchOf(draft));
});
