import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { newFolder, originalsOf, readCsv, writeDataset } from '../support/files';
import { ownerOf } from '../support/owner';
import { rowsProject } from '../support/rows-project';

const engine = startEngine();
const json = async (...args) => JSON.parse((await engine.cli([...args, '--json'])).stdout);
const byModel = (rows) => rows.filter((row) => row.label_source === 'model');

describe('accuracy', () => {
  test('it is cross-validated until a test sample comes back, and each batch stands beside its forecast', async () => {
    const { project, call, send, answer, predictions, truthOf } = await rowsProject(engine);
    const first = await json('evaluate', project);
    expect(first).toMatchObject({
      basis: 'cross-validation',
      scored: 60,
      meaning: expect.stringContaining('as much of the pool as is like it'),
    });

    const request = { strategy: 'random', budget: 100, pricing: { kind: 'flat', price: '0.5' } };
    expect(await call('select', request)).toMatchObject({ suggestedTestSample: 20 });
    const { picks, suggestedTestSample } = await call('select', { ...request, testSample: 40 });
    expect(suggestedTestSample).toBeNull();
    const { accuracy, low, high } = await json('forecast', project, '--money=30', '--strategy=random');
    await answer(await send());

    const tested = new Set(picks.flatMap(({ role, path }) => (role === 'test' ? path : [])));
    const rows = (await predictions()).filter(({ path }) => tested.has(path));
    const now = await json('evaluate', project);
    expect(now).toMatchObject({
      basis: 'test',
      labels: 120,
      accuracy: mean(rows, ({ path, predicted }) => predicted === truthOf(path)),
      milestones: [
        { batch: null, labels: 60, spent: '0.00' },
        { batch: 1, labels: 120, spent: '50.00', forecast: { accuracy, low, high } },
      ],
    });
    expect(new Set(now.confusion.flatMap(({ paths }) => paths))).toEqual(tested);
    expect(readFileSync(now.report, 'utf8')).toContain('Accuracy against money spent');
  });

  test('an export scores only the start and the last two batches, and an evaluation all', async () => {
    const { project, call, send, answer } = await rowsProject(engine, { labeled: 20, pool: 30 });
    const listed = () =>
      readFileSync(join(project, 'reports/results.html'), 'utf8').match(/At the start|Batch \d/g);
    for (let batch = 1; batch <= 4; batch++) {
      await call('select', { strategy: 'random', budget: 3 });
      await answer(await send());
    }
    expect(listed()).toEqual(['At the start', 'Batch 2', 'Batch 3']);
    await call('evaluate');
    expect(listed()).toEqual(['At the start', 'Batch 1', 'Batch 2', 'Batch 3', 'Batch 4']);
  });

  test('with too few labels there is no number', async () => {
    const few = await rowsProject(engine, { labeled: 20, pool: 20 });
    expect(await json('forecast', few.project, '--budget=10')).toMatchObject({
      accuracy: null,
      reason: expect.stringContaining('too few'),
    });
    const { project } = await rowsProject(engine, { labeled: 1, pool: 20 });
    for (const args of [
      ['evaluate'],
      ['select', '--audit'],
      ['export', '--format=model', `--out=${project} model`],
    ])
      expect((await engine.cli([...args, project])).stderr).toContain('A model needs two classes');
  });
});

describe('model labels', () => {
  async function audited(terms) {
    const owner = await rowsProject(engine);
    const quote = await owner.call('draftAudit', { maxError: 0.05, ...terms });
    return { ...owner, quote, audit: await owner.send() };
  }

  test('they are shown first, keep the promise, teach nothing, and are undone whole', async () => {
    const { project, call, ask, answer, audit, quote, predictions, truthOf } = await audited();
    await answer(audit);
    const [before, evaluation] = [await ask('marks'), await call('evaluate')];
    const preview = await json('autolabel', project, '--dry-run');
    expect(await ask('marks')).toEqual(before);

    const { labeled, left, mostWrong, promise } = await json('autolabel', project);
    expect([labeled, labeled + left + audit.length]).toEqual([preview.labeled, 500]);
    expect(Math.abs(labeled - quote.saves)).toBeLessThan(100);
    expect(promise).toContain(`at most ${mostWrong} of the model's ${labeled} labels`);
    const rows = byModel(await predictions());
    expect(rows).toHaveLength(labeled);
    expect(sum(rows, ({ path, label }) => label !== truthOf(path))).toBeLessThanOrEqual(
      Math.min(25, mostWrong),
    );
    expect(byModel(await predictions({ modelLabels: false }))).toEqual([]);
    expect(await call('evaluate')).toEqual(evaluation);
    expect(await call('autolabel')).toMatchObject({ labeled: 0, modelLabels: labeled });

    const { picks } = await call('select', { strategy: 'random', budget: left + 20, checks: 20 });
    expect(picks.filter(({ path }) => rows.some((row) => row.path === path))).toEqual([]);
    await expect(call('select', { budget: 10, testSample: 5 })).rejects.toThrow('hardest part');

    await call('undo');
    expect(await ask('marks')).toEqual(before);
  });

  test("a person's label replaces one, and our own export does not pass one off as a person's", async () => {
    const { project, call, ask, answer, audit, exported } = await audited();
    await answer(audit);
    const { labeled } = await call('autolabel');
    const [[mended], [rejected]] = (await ask('marks')).modelLabels;
    await call('label', { ids: [mended], class: 'bat' });
    await call('clearLabels', { ids: [rejected] });
    await call('autolabel');
    const status = await ask('status');
    expect(status).toMatchObject({ labeled: 61 + audit.length, modelLabeled: labeled - 2 });

    const file = join(await exported('predictions'), 'predictions.csv');
    expect(await call('add', { labels: file })).toMatchObject({
      labeled: status.labeled,
      modelLabeled: labeled - 2,
    });
    await json('autolabel', project, '--undo');
    expect(await ask('status')).toMatchObject({ labeled: status.labeled, modelLabeled: 0, promise: null });
  });

  test('missing answers count as wrong, and labels that an audit no longer certifies are taken back', async () => {
    const { call, ask, answer, audit, predictions } = await audited();
    expect(await call('autolabel')).toMatchObject({
      labeled: 0,
      promise: expect.stringContaining('no answers yet'),
    });
    await answer(audit.slice(audit.length >> 1));
    expect(await call('autolabel')).toMatchObject({
      labeled: 0,
      promise: expect.stringContaining('counted as wrong'),
    });
    await answer(audit);
    const { labeled } = await call('autolabel');
    expect(labeled).toBeGreaterThan(150);

    await answer(audit, () => 'bat', { correct: true });
    expect((await ask('status')).promise).toContain('no longer certify');
    await expect(predictions()).rejects.toThrow('no longer certify');
    expect((await call('autolabel')).changed).toHaveLength(labeled);
    expect(await ask('status')).toMatchObject({ modelLabeled: 0 });
  });

  test('with no promise for each class, one that fares worse than the whole is named', async () => {
    const { call, answer, audit, truthOf, predictions } = await audited({ maxClassLoss: 1 });
    const surest = (await predictions())
      .filter(({ path }) => audit.includes(path))
      .sort((a, b) => b.confidence - a.confidence);
    const bats = surest.slice(0, 2).map(({ path }) => path);
    await answer(audit, (path) => (bats.includes(path) ? 'bat' : truthOf(path)));
    expect((await call('autolabel')).warnings.join()).toContain('mislabeled: bat (2 of 2)');
  });

  test('an image that is added after the audit is not covered by it', async () => {
    const owner = await ownerOf(engine.api);
    await owner.call('draftAudit', { maxError: 0.4, maxClassLoss: 1, budget: 8 });
    const { picks } = await owner.ask('draft');
    await owner.call('export', { format: 'folder', out: owner.at('audit') });
    await owner.call('export', { format: 'predictions', out: owner.at('guesses') });
    const guesses = readCsv(owner.at('guesses/predictions.csv')).filter(({ path }) =>
      picks.some((pick) => pick.path === path),
    );
    await owner.table(
      'answers.csv',
      guesses.map(({ path, predicted }) => `${path},${predicted}`),
    );
    await owner.draw('pool/12.png', 12);
    await owner.call('add');
    expect(await owner.call('autolabel')).toMatchObject({ labeled: 4, left: 1 });
  });
});

test('pre-labels spare what measures, hide it among others, and are no answers', async () => {
  const { project, pool, labels, folder } = await writeDataset(newFolder(), { pool: 60, labeled: 40 });
  const call = (route, input) => engine.run(engine.api[route]({ project, ...input }));
  await call('add', { pool, labels });
  const { picks } = await call('select', { strategy: 'random', budget: 30, testSample: 3, checks: 2 });
  const packages = {};
  for (const format of ['folder', 'label-studio', 'cvat']) {
    packages[format] = join(folder, format);
    expect(await call('export', { format, out: packages[format], prelabels: true })).toMatchObject({
      prelabeled: 15,
    });
  }

  const sheet = readCsv(join(packages.folder, 'batch.csv'));
  const originals = await originalsOf(packages.folder, pool);
  const roles = sheet.flatMap(({ suggested }, row) =>
    suggested ? picks.find(({ path }) => path === originals[row])?.role : [],
  );
  expect(roles).toEqual(Array(15).fill('train'));
  const tasks = JSON.parse(readFileSync(join(packages['label-studio'], 'tasks.json'), 'utf8'));
  expect(tasks.map(({ predictions }) => predictions?.[0].result[0].value.choices[0] ?? '')).toEqual(
    sheet.map(({ suggested }) => suggested),
  );

  for (const file of ['folder/batch.csv', 'label-studio/tasks.json', 'cvat/prelabels.xml'])
    await call('receive', { file: join(folder, file) }).catch((error) => expect(error.code).toBe('FAILED'));
  expect(await engine.api.status({ project })).toMatchObject({ labeled: 40 });
});
