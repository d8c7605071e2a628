import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range, sum } from 'd3-array';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fromFlatLabel } from '../../src/main/api/contract';
import { dinov2Weights } from '../../src/main/features/dinov2/install';
import { openSqlite } from '../../src/main/store/sqlite';
import { BOX_WRITERS } from '../support/box-files';
import { realWeights } from '../support/dinov2';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, originalsOf, write, writeDataset } from '../support/files';

const engine = startEngine();
const { api, run } = engine;
const json = async (...args) => JSON.parse((await engine.cli([...args, '--json'])).stdout);

const boxesOf = (name) =>
  range(parseInt(name) % 4).map((place) => ({
    class: place ? 'owl <7>' : 'fox',
    x: 8 * place,
    y: 4,
    width: 7,
    height: 12,
  }));
const imageOf = (name, boxes = boxesOf(name)) => ({ name, width: 28, height: 28, boxes });

/** Pictures 0 to 23 have their boxes. */
async function boxProject({ pool: size = 70, labeled = 24, ...request } = {}) {
  const { project, pool, folder } = await writeDataset(newFolder(), { pool: size, labeled: 0 });
  const call = (route, input) => run(api[route]({ project, ...input }));
  await call('add', {
    pool,
    labels: BOX_WRITERS.coco(
      newFolder(),
      range(labeled).map((place) => imageOf(`${place}.png`)),
    ),
    ...request,
  });

  async function send(order) {
    const out = join(newFolder(), 'order');
    await call('export', { format: 'label-studio', out, ...order });
    const [names, originals] = [filesIn(join(out, 'images')), await originalsOf(out, pool)];
    const answer = (annotator, draw = boxesOf) =>
      call('receive', {
        annotator,
        file: BOX_WRITERS['label-studio'](
          newFolder(),
          names.map((name, place) => imageOf(name, draw(originals[place]))),
        ),
      });
    return { out, originals, answer, text: (name) => readFileSync(join(out, name), 'utf8') };
  }
  return { project, folder, call, send, ask: (route, input) => api[route]({ project, ...input }) };
}

test('with a price for each box, the budget holds the top of a range, and the ledger has the true cost', async () => {
  const { project, send, ask } = await boxProject();
  const draft = await json(
    'select',
    project,
    '--money=6',
    '--price=0.1',
    '--price-per-box=0.1',
    '--checks=3',
    '--test-sample=2',
  );
  expect(draft.cost).toBe(draft.costRange.high);
  expect(Number(draft.cost)).toBeLessThanOrEqual(6);
  expect(Number(draft.cost)).toBeGreaterThan(5.5);

  const { originals, answer, out, text } = await send();
  expect(text('config.xml')).toContain('<RectangleLabels name="label"');
  const { channels } = await sharp(join(out, 'examples/1.png')).stats();
  expect(channels[0].mean - channels[2].mean).toBeGreaterThan(5);

  const lacksOwls = (name) => boxesOf(name).filter((box) => parseInt(name) >= 24 || box.class === 'fox');
  await answer('Ann', lacksOwls);
  const boxes = sum(originals, (name) => lacksOwls(name).length);
  const f1 = (name) => (boxesOf(name).length > 0 ? 2 / (1 + boxesOf(name).length) : 1);
  const [account] = (await ask('ledger')).batches;
  expect(account).toMatchObject({
    boxes,
    spent: (0.1 * (draft.images + boxes)).toFixed(2),
    costRange: draft.costRange,
  });
  expect(account.checks.f1).toBeCloseTo(
    sum(
      originals.filter((name) => parseInt(name) < 24),
      f1,
    ) / 3,
  );

  const all = sum(originals, (name) => boxesOf(name).length);
  const receipt = await answer('Ben');
  expect(receipt.checks).toEqual({ answered: 3, right: 3, f1: 1, failed: [] });
  expect((await ask('ledger')).batches[0]).toMatchObject({
    returned: draft.images,
    boxes: boxes + all,
    spent: (0.1 * (2 * draft.images + boxes + all)).toFixed(2),
    checks: { answered: 6, right: account.checks.right + 3, f1: expect.closeTo((account.checks.f1 + 1) / 2) },
  });
  await answer('ann');
  expect((await ask('ledger')).batches[0]).toMatchObject({ boxes: 2 * all, checks: { answered: 6 } });
});

test("annotators' boxes are matched by overlap, and a disagreement is listed and never averaged", async () => {
  const { call, send, ask } = await boxProject();
  const { picks } = await call('select', { strategy: 'random', budget: 2 });
  const { answer } = await send();
  const box = { class: 'fox', x: 7, y: 7, width: 14, height: 14 };
  const [first, second] = picks;
  const labelOf = async ({ id }) => (await ask('annotations', { ids: [id] }))[0].label;

  await answer('Ann', () => [box]);
  const { conflicts } = await answer('Ben', (name) => [{ ...box, x: name === first.path ? 9 : 14 }]);
  expect(conflicts).toMatchObject([
    {
      id: second.id,
      kind: 'tie',
      votes: [{ contents: { boxes: [{ x: 0.25 }] } }, { contents: { boxes: [{ x: 0.5 }] } }],
    },
  ]);
  expect(await labelOf(first)).toMatchObject({ objects: [{ box: { x: 0.25 } }] });

  expect((await answer('Cy', () => [{ ...box, y: 8 }])).conflicts).toMatchObject([
    { id: second.id, kind: 'outvoted' },
  ]);
  await call('label', { ids: [second.id], label: fromFlatLabel(conflicts[0].votes[1].contents) });
  expect([(await ask('ledger')).conflicts, await labelOf(second)]).toMatchObject([
    [],
    { objects: [{ box: { x: 0.5 } }] },
  ]);

  await call('renameClass', { from: 'fox', to: 'vixen' });
  expect(await labelOf(first)).toMatchObject({ objects: [{ class: 'vixen' }] });
});

test('every strategy chooses for boxes, or says that it cannot', async () => {
  const { project, call } = await boxProject({ labeled: 48 });
  for (const strategy of ['auto', 'dulo', 'facility', 'margin', 'kcenter', 'typiclust'])
    expect(
      (await call('select', { strategy, budget: 5, options: strategy === 'dulo' ? { subsets: 40 } : {} }))
        .budget,
    ).toBe(5);
  expect((await call('select', { budget: 5, options: { want: ['fox'] } })).budget).toBe(5);
  for (const strategy of ['badge', 'fass', 'glister', 'herding'])
    await expect(call('select', { strategy, budget: 5 })).rejects.toThrow('needs one class for each image');
  expect((await json('health', project)).mix.map((one) => [one.class, one.labeled]).sort()).toEqual([
    ['fox', 36],
    ['nothing here', 12],
    ['owl <7>', 24],
  ]);
  for (const args of [
    ['forecast', '--budget=5'],
    ['select', '--audit'],
  ])
    expect((await engine.cli([...args, project])).stderr).toContain("for boxes that needs DINOv2's features");
  expect((await engine.cli(['rehearse', project])).stderr).toContain('is for labels of whole images');
  await expect(call('add', { task: 'tags' })).rejects.toThrow('cannot become tags');
});

test('DINOv2 finds regions in the pass that makes the features, and a pick names the one that earned it', async ({
  skip,
}) => {
  await run(api.setUpModel({ from: dirname(realWeights(skip)) }));
  onTestFinished(() => rmSync(dirname(dinov2Weights()), { recursive: true }));
  const { project, call, ask } = await boxProject({ pool: 16, labeled: 11, quality: 'fast' });
  expect((await ask('status')).features).toBe('DINOv2-small, fast, with regions');
  const cache = openSqlite(join(project, 'cache.db'));
  expect(cache.prepare('SELECT sum(length(data)) / 16 FROM region_chunks').pluck().get()).toBeLessThan(4096);
  cache.close();

  const { picks, notes } = await call('select', {
    budget: 2,
    pricing: { kind: 'boxes', price: '0', perBox: '1' },
  });
  expect([...run.stages]).not.toContain('Reading images');
  expect(picks[0].region.width).toBeGreaterThan(0);
  expect(notes.join()).not.toContain('whole images');
  expect(await json('evaluate', project)).toMatchObject({
    metric: 'AP50',
    basis: 'cross-validation',
    meanAveragePrecision: null,
    classes: [{ name: 'fox', boxes: 8, coverage: expect.any(Number) }, {}],
  });
});

describe("the user's own predictions", () => {
  const names = range(70).map((place) => `${place}.png`);
  const scoreOf = (name) => (name === '50.png' ? 0.5 : 0.99);
  const shares = ({ x, y, width, height }) => [x, y, width, height].map((pixels) => pixels / 28);
  const found = (name) => (name === '50.png' ? boxesOf(name).slice(0, 1) : boxesOf(name));

  const FILES = {
    'COCO results': (folder) =>
      write(
        join(folder, 'results.json'),
        JSON.stringify(
          names.flatMap((name) =>
            found(name).map((box) => ({
              image_id: parseInt(name),
              category_id: box.class === 'fox' ? 10 : 11,
              bbox: [box.x, box.y, box.width, box.height],
              score: scoreOf(name),
            })),
          ),
        ),
      ),
    'YOLO text'(folder) {
      for (const name of names) {
        const lines = found(name).map((box) =>
          [
            Number(box.class !== 'fox'),
            ...shares({ ...box, x: box.x + box.width / 2, y: box.y + box.height / 2 }),
            scoreOf(name),
          ].join(' '),
        );
        write(join(folder, `labels/${parseInt(name)}.txt`), lines.join('\n'));
      }
      return join(folder, 'labels');
    },
    'MegaDetector JSON': (folder) =>
      write(
        join(folder, 'md.json'),
        JSON.stringify({
          detection_categories: { 1: 'fox', 2: 'owl <7>' },
          images: [
            ...names.map((file) => ({
              file,
              detections: found(file).map((box) => ({
                category: box.class === 'fox' ? '1' : '2',
                conf: scoreOf(file),
                bbox: shares(box),
              })),
            })),
          ],
        }),
      ),
  };

  test.each(Object.keys(FILES))(
    '%s give the doubt, the count of boxes, the pre-labels and a score',
    async (format) => {
      const { project, call, ask, send } = await boxProject();
      await call('select', { budget: 3 });
      expect(await call('add', { predictions: FILES[format](newFolder()) })).toMatchObject({
        labeled: 24,
        predictions: { readAs: format, warnings: [] },
        batches: [{ stale: true }],
      });
      expect((await call('select', { strategy: 'margin', budget: 1 })).picks[0].path).toBe('50.png');

      const { costRange } = await call('select', {
        strategy: 'random',
        budget: 30,
        testSample: 6,
        pricing: { kind: 'boxes', price: '0', perBox: '1' },
      });
      const { originals, answer, text } = await send({ prelabels: true });
      const boxes = sum(originals, (name) => boxesOf(name).length);
      expect(costRange.boxes).toMatchObject({
        low: expect.toSatisfy((low) => low <= boxes),
        high: expect.toSatisfy((high) => high >= boxes),
      });
      const guesses = JSON.parse(text('tasks.json')).flatMap(
        ({ predictions }) => predictions?.[0].result ?? [],
      );
      expect(guesses).toContainEqual(
        expect.objectContaining({
          value: expect.objectContaining({ rectanglelabels: ['fox'], width: expect.closeTo(25) }),
        }),
      );

      await answer('Ann');
      expect(await json('evaluate', project)).toMatchObject({
        basis: 'test',
        meanAveragePrecision: expect.toSatisfy((score) => score > 0.8),
      });
      expect(await json('add', project, '--no-predictions')).toMatchObject({ predictions: null });
      expect((await ask('predictions')).classes).toEqual([]);
    },
  );

  test.each([
    ['path;p_coat;p_bag', (doubtful) => (doubtful ? '0,5;0,5' : '0,99;0,01')],
    ['file,coat,bag', (doubtful) => (doubtful ? '-1.2,-1.1' : '9.5,-3')],
    ['path,predicted,confidence', (doubtful) => (doubtful ? 'coat,0.4' : 'coat,0.99')],
    ['path,entropy', (doubtful) => (doubtful ? '2.2' : '0.1')],
    ['path,score', (doubtful) => (doubtful ? '0.5' : '0.01')],
  ])('a table of %s steers the recommended strategy', async (header, cellsOf) => {
    const { project, pool, labels, folder } = await writeDataset(newFolder(), { pool: 40, labeled: 30 });
    const rows = range(40).map((place) =>
      [`${place}.png`, cellsOf(place % 10 === 3)].join(header.includes(';') ? ';' : ','),
    );
    await run(
      api.add({
        project,
        pool,
        labels,
        predictions: write(join(folder, 'scores.csv'), [header, ...rows].join('\n')),
      }),
    );
    const { picks } = await run(api.select({ project, strategy: 'margin', budget: 4 }));
    expect(picks.slice(0, 4).map(({ path }) => parseInt(path) % 10)).toEqual([3, 3, 3, 3]);
    const recommended = (await run(api.select({ project, budget: 8 }))).picks.slice(0, 8);
    expect(recommended.filter(({ path }) => parseInt(path) % 10 === 3).length).toBeGreaterThanOrEqual(2);
  });
});
