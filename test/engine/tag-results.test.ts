import { join } from 'node:path';
import { mean, sum } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { expect, onTestFinished, test } from 'vitest';
import { rowOf } from '../../src/main/compute/matrix';
import { startEngine } from '../support/engine';
import { taggedRows } from '../support/numbers';
import { rowsProject } from '../support/rows-project';

const engine = startEngine();

const tagsIn = (label) => (label === 'nothing here' ? [] : label.split('; '));
function f1Of(one, other) {
  const [own, others] = [one, other].map(tagsIn);
  const size = own.length + others.length;
  return size === 0 ? 1 : (2 * own.filter((tag) => others.includes(tag)).length) / size;
}

test('tags go from an order to audited model labels and an exported model', async () => {
  const examples = taggedRows(900, [0.6, 0.4, 0.2, 0.1], 0, 1.2);
  const { call, send, answer, truthOf, predictions, exported, features } = await rowsProject(engine, {
    labeled: 120,
    examples,
  });
  const forecast = await call('forecast', { budget: 60 });
  await call('select', { budget: 120, testSample: 60 });
  await answer(await send());

  const guessed = (await predictions()).filter(({ label }) => label === '');
  const truth = mean(guessed, ({ path, predicted }) => f1Of(truthOf(path), predicted));
  const { low, high, basis, milestones, meanAveragePrecision } = await call('evaluate');
  expect([basis, low < truth, truth < high, truth < 0.99]).toEqual(['test', true, true, true]);
  expect(milestones.at(-1).forecast).toMatchObject({ accuracy: forecast.accuracy });
  expect(meanAveragePrecision).toBeGreaterThan(0.8);

  const session = await InferenceSession.create(join(await exported('model'), 'model.onnx'));
  onTestFinished(() => session.release());
  for (const { path, predicted, confidence } of guessed.slice(0, 40)) {
    const result = await session.run({
      features: new Tensor('float32', rowOf(features, parseInt(path)), [1, 32]),
    });
    expect(result.tags.data.filter(Boolean).sort()).toEqual(tagsIn(predicted));
    expect(result.confidence.data[0]).toBeCloseTo(Number(confidence), 3);
  }

  await call('draftAudit');
  await answer(await send());
  const { labeled, mostWrong, promise, classes } = await call('autolabel');
  const given = (await predictions()).filter(({ label_source }) => label_source === 'model');
  expect([given.length, labeled > 200]).toEqual([labeled, true]);
  expect(sum(given, ({ path, label }) => 1 - f1Of(truthOf(path), label))).toBeLessThanOrEqual(mostWrong);
  expect(promise).toContain('wrong in part');
  for (const { name, mostLoss } of classes) {
    const has = ({ path }) => tagsIn(truthOf(path)).includes(name);
    const lost = given.filter((row) => has(row) && !tagsIn(row.label).includes(name));
    expect(lost.length / guessed.filter(has).length).toBeLessThanOrEqual(mostLoss);
  }
  await call('undo');
  expect((await predictions()).filter(({ label_source }) => label_source === 'model')).toEqual([]);
});

test('tags that the model cannot see are guarded by a lot, and not by holding everything back', async () => {
  const [seen, unseen] = [taggedRows(700, [0.9, 0.8, 0.7], 0), taggedRows(700, Array(14).fill(0.025), 1)];
  const targets = seen.targets.map((tags, row) => [...tags, ...unseen.targets[row].map((tag) => tag + 3)]);
  const { call, send, answer } = await rowsProject(engine, { labeled: 100, examples: { ...seen, targets } });
  const { notes, classes } = await call('draftAudit', { maxError: 0.15, maxClassLoss: 0.3, budget: 150 });
  expect([notes.join(), new Set(classes.map(({ mostLoss }) => mostLoss))]).toEqual([
    expect.stringContaining('only 30% of the images, drawn by lot'),
    new Set([0.3]),
  ]);
  await answer(await send());
  const { labeled } = await call('autolabel');
  expect(labeled).toBeGreaterThan(100);
  expect(labeled).toBeLessThanOrEqual(0.3 * 600);
});

test('a rehearsal of tags sets each strategy against random picks', async () => {
  const { call } = await rowsProject(engine, {
    labeled: 100,
    examples: taggedRows(110, [0.5, 0.3, 0.1], 0, 1.5),
  });
  const { strategies, randomAccuracy } = await call('rehearse', { strategies: ['margin'] });
  expect([randomAccuracy > 50, randomAccuracy < 100]).toEqual([true, true]);
  expect(strategies[0].high).toBeGreaterThan(0);
});
