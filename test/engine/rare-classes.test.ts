import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { least, maxIndex, mean, range } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { expect, onTestFinished, test } from 'vitest';
import { rowOf, takeRows } from '../../src/main/compute/matrix';
import { startEngine } from '../support/engine';
import { clouds } from '../support/numbers';
import { rowsProject } from '../support/rows-project';

const engine = startEngine();
const json = async (...args) => JSON.parse((await engine.cli([...args, '--json'])).stdout);

/** One in 25 is an owl, and the rest are foxes. */
function withRareOwls() {
  const even = clouds(4000, 48, 2, 2);
  const rows = range(2000).map((row) => 2 * row + Number(row % 25 === 0));
  const features = takeRows(even.features, rows).data.map((value, i) => (i % 48 < 12 ? value : 0));
  const examples = {
    features: { rows: 2000, columns: 48, data: features },
    targets: rows.map((row) => [row % 2]),
  };
  return rowsProject(engine, { labeled: 500, examples });
}
const isUnlabeled = ({ path }) => parseInt(path) >= 500;

test('results lead with classes equal, in one figure, and the model finds the rare class', async () => {
  const { project, call, predictions, truthOf, exported, features, send, answer } = await withRareOwls();
  const rows = (await predictions()).filter(isUnlabeled);
  const [foxes, owls] = ['fox', 'owl'].map((name) =>
    mean(
      rows.filter(({ path }) => truthOf(path) === name),
      ({ predicted }) => predicted === name,
    ),
  );
  expect(owls).toBeGreaterThan(0.5);

  const evaluation = await json('evaluate', project);
  const { balanced, balancedLow, balancedHigh, majority, weakest } = evaluation;
  expect([balancedLow < (foxes + owls) / 2, (foxes + owls) / 2 < balancedHigh]).toEqual([true, true]);
  expect(evaluation).toMatchObject({ measure: 'balanced', majority: { name: 'fox', balanced: 0.5 } });
  expect(majority.accuracy).toBeGreaterThan(0.9);
  const [, owl] = evaluation.classes;
  expect([owl.name, owl.low < owls, owls < owl.high]).toEqual(['owl', true, true]);
  expect(weakest).toEqual(least(evaluation.classes, ({ recall }) => recall));
  expect((await engine.cli(['evaluate', project])).stdout).toMatch(/^Accuracy .* with classes equal/);
  expect(readFileSync(evaluation.report, 'utf8')).toContain('always guessing fox');
  const forecast = await json('forecast', project, '--budget=100');
  expect(forecast).toMatchObject({ measure: 'balanced', now: balanced });
  expect(forecast.enough).not.toBe(0);

  const session = await InferenceSession.create(join(await exported('model'), 'model.onnx'));
  onTestFinished(() => session.release());
  const result = await session.run({ features: new Tensor('float32', features.data, [2000, 48]) });
  expect(rows.map(({ path }) => result.label.data[parseInt(path)])).toEqual(
    rows.map(({ predicted }) => predicted),
  );
  const best = range(2000).map((row) =>
    maxIndex(rowOf({ columns: 2, data: result.probabilities.data }, row)),
  );
  expect(new Set(best.map((place, row) => `${place} ${result.label.data[row]}`)).size).toBe(2);

  // A test sample with no owl must not hide the owls.
  await call('select', { strategy: 'random', budget: 30, testSample: 30 });
  await answer(await send(), () => 'fox');
  const tested = await json('evaluate', project);
  expect(tested).toMatchObject({ basis: 'test', classes: [{ images: 30 }, { name: 'owl', images: 0 }] });
  const [{ recall: fox }] = evaluation.classes;
  expect(tested.balanced).toBeCloseTo(
    (tested.accuracy + owl.recall * Math.min(1, tested.accuracy / fox)) / 2,
    1,
  );
  expect(tested.balancedHigh - tested.balancedLow).toBeGreaterThan(0.4);
  expect((await json('forecast', project, '--budget=100')).now).toBe(tested.balanced);
});

test('the model leaves the rare class to people, unless it may lose all of it', async () => {
  async function labeledWith(...flags) {
    const owner = await withRareOwls();
    const draft = await json('select', owner.project, '--audit', ...flags);
    const audit = await owner.send();
    await owner.answer(audit);
    const result = await json('autolabel', owner.project);
    const owls = (await owner.predictions()).filter(
      (row) => isUnlabeled(row) && owner.truthOf(row.path) === 'owl',
    );
    return { ...owner, draft, audit, result, lost: mean(owls, ({ label }) => label === 'fox') };
  }

  const careless = await labeledWith('--max-class-loss=1');
  expect(careless.lost).toBeGreaterThan(0.5);

  const { draft, audit, result, lost, call, ask, predictions } = await labeledWith();
  // The tenth is an average, which the numeric tests check. This is one draw.
  expect(lost).toBeLessThan(0.25);
  expect(result.labeled).toBeGreaterThan(200);
  const owl = { name: 'owl', mostLoss: 0.1, needsLabels: true };
  expect(draft.audit.classes).toMatchObject([
    { name: 'fox', needsLabels: false },
    { ...owl, labels: 20 },
  ]);
  expect(result.classes[1]).toMatchObject(owl);
  for (const lines of [draft.notes, result.warnings])
    expect(lines.join()).toMatch(/could be of owl .*--want/);
  expect(result.promise).toContain('at most 10% of its images');

  // A new class turns up in the audit where the model was sure, and holds back all that is less sure.
  const guesses = (await predictions()).filter(({ path }) => audit.includes(path));
  const surest = guesses.sort((a, b) => b.confidence - a.confidence)[5];
  await call('label', {
    ids: (await ask('findImages', { names: [surest.path] })).map(({ id }) => id),
    class: 'bat',
  });
  expect((await ask('status')).promise).toContain('no longer certify');
  expect((await call('autolabel')).modelLabels).toBeLessThan(result.labeled / 2);
  await call('undo');
  await call('undo');
  expect(await ask('status')).toMatchObject({ promise: result.promise, modelLabeled: result.labeled });
});

test('a failed audit uses up a part of the risk, and the confidence stays', async () => {
  const { call, send, answer } = await rowsProject(engine, { pool: 1500 });
  const first = await call('draftAudit', { budget: 20 });
  const { images } = await call('draftAudit', { dryRun: true });
  await answer(await send());
  expect(await call('autolabel')).toMatchObject({ labeled: 0, audited: first.images });

  const second = await call('draftAudit');
  expect(second.images).toBeGreaterThan(images);
  await answer(await send());
  expect((await call('autolabel')).promise).toMatch(/^With 95% confidence/);
});
