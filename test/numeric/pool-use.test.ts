import { mean, range, sum } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { describe, expect, test } from 'vitest';
import { setExam } from '../../src/main/analysis/results/exam';
import { GraphBuilder } from '../../src/main/compute/graph-builder';
import { fromRows, rowOf, takeRows } from '../../src/main/compute/matrix';
import { seeded, shuffled } from '../../src/main/compute/random';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { scoresWithoutGroup } from '../../src/main/learning/heads/cross-validation';
import { addWeighing, weigh, weighingFor, weighLayers } from '../../src/main/learning/heads/layer-weights';
import { pooledKernel } from '../../src/main/learning/heads/pooled-kernel';
import { fitClassHead } from '../../src/tasks/classes/learning/head';
import { selfTrained } from '../../src/tasks/classes/learning/self-training';
import { metric } from '../../src/tasks/classes/metric';
import { clouds, largestDifference, randomMatrix } from '../support/numbers';

const alone = (count) => ({ rows: range(count), groups: Int32Array.from(range(count)) });
const beside = (left, right) =>
  fromRows(range(left.rows).map((row) => [...rowOf(left, row), ...rowOf(right, row)]));
const shareRight = ({ targets }, truth) => mean(targets, ([label], row) => Number(label === truth[row][0]));

describe('the middle layers', () => {
  const [telling, noise] = [clouds(120, 24, 3, 0), randomMatrix(120, 24, 1)];
  const weighingOf = (features, groups = alone(120).groups) =>
    weighLayers({ ...telling, features }, groups, 24);

  test('count where they tell the classes apart, and not where they are noise', async () => {
    const features = beside(noise, telling.features);
    expect(await weighingOf(features)).toMatchObject({
      factor: expect.closeTo(weighingFor(0.75, features, 24).factor, 3),
    });
    expect((await weighingOf(beside(telling.features, noise))).factor).toBe(0);
  });

  test('get no credit for knowing a burst again', async () => {
    // Each burst has rows of one class.
    const bursts = Int32Array.from(range(120), (row) => 3 * Math.floor(row / 12) + (row % 3));
    const features = beside(telling.features, takeRows(noise, bursts));
    const [inBursts, singly] = [await weighingOf(features, bursts), await weighingOf(features)];
    expect([inBursts.factor, singly.factor > 0]).toEqual([0, true]);
  });

  test.each([0, 0.5])('with a share of %d are weighed alike in an exported model', async (share) => {
    const features = beside(telling.features, noise);
    const [graph, weighing] = [new GraphBuilder(), weighingFor(share, features, 24)];
    const value = addWeighing(graph, graph.input({ name: 'rows', shape: [120, 48] }), weighing);
    const session = await InferenceSession.create(
      graph.encode([{ name: 'weighed', shape: [120, 'columns'], value }]),
    );
    const { weighed } = await session.run({ rows: new Tensor(features.data.slice(), [120, 48]) });
    const own = weigh(features, weighing);
    expect(weighed.dims).toEqual([120, own.columns]);
    expect(largestDifference(own.data, weighed.data)).toBeLessThan(1e-5);
  });
});

function overlapping(rows, seed) {
  const { features, ...rest } = clouds(rows, 96, 4, seed);
  const { data: noise } = randomMatrix(rows, 96, 10 + seed);
  return {
    ...rest,
    features: { ...features, data: features.data.map((value, i) => value + 0.13 * noise[i]) },
  };
}

describe('the pool', () => {
  const [examples, unlabeled, fresh] = [40, 400, 1000].map(overlapping);
  const pool = async () => unlabeled.features;

  test('gives a better model of images that were in no pool, and says so truly', async () => {
    const [plain, pooled] = [
      await fitClassHead(examples),
      await fitClassHead(examples, { folds: alone(40), pool }),
    ];
    const accuracy = shareRight(await pooled.predict(fresh.features), fresh.targets);
    expect(accuracy).toBeGreaterThan(shareRight(await plain.predict(fresh.features), fresh.targets) + 0.02);
    expect(shareRight(await pooled.outOfFold(), examples.targets)).toBeCloseTo(accuracy, 0.7);
  });

  test('does not flatter the estimate, though the model is surer of it than of other images', async () => {
    const labels = overlapping(160, 5);
    const folds = alone(160);
    const head = await fitClassHead(labels, { folds, pool });
    const origins = range(160).map((id) => ({ id, isChosen: false }));
    const model = {
      head,
      fitHead: fitClassHead,
      metric,
      examples: labels,
      folds,
      pool,
      names: [...'abcd'],
      origins,
    };
    const statedBy = async ({ features }) => {
      const test = { images: [], features: takeRows(features, []) };
      const { onLabels } = await setExam(model, { unlabeled: { sample: features, size: 1e4 }, test });
      return sum(onLabels, ({ right, weight }) => right * weight) / sum(onLabels, ({ weight }) => weight);
    };
    expect(await statedBy(unlabeled)).toBeLessThan((await statedBy(fresh)) + 0.02);
  });

  test('does not make shuffled labels seem learnable', async () => {
    const many = overlapping(120, 3);
    const targets = shuffled(many.targets, seeded(0));
    const head = await fitClassHead({ ...many, targets }, { folds: alone(120), pool });
    expect(shareRight(await head.outOfFold(), targets)).toBeLessThan(0.35);
  });

  test('does not hand a left-out burst its own labels back', async () => {
    const groups = Int32Array.from(range(40), (row) => Math.max(1, row));
    async function scoresOfFirstBurst(targets) {
      const checked = { ...examples, targets, groups };
      const kernel = await pooledKernel(checked, unlabeled.features);
      const fit = await kernel.fitSmooth();
      const first = { ...fit, scores: await scoresWithoutGroup(fit, checked, groups, range(40)) };
      const setting = { kernel, pool: unlabeled.features, checked, fitted: range(40) };
      return (await selfTrained(first, 10, setting)).scores.data.subarray(0, 8);
    }
    const [one, other, ...rest] = examples.targets;
    const [given, swapped] = [
      await scoresOfFirstBurst([one, other, ...rest]),
      await scoresOfFirstBurst([other, one, ...rest]),
    ];
    expect(largestDifference(given, swapped)).toBeLessThan(1e-3);
  });
});

test('a class of one label does not capture a pool that another class fills', async () => {
  const all = clouds(1200, 48, 2, 0);
  const rows = range(1200).filter((row) => row % 2 === 0 || row % 50 === 1);
  const [labeled, pool] = [rows.slice(0, 300), rows.slice(300)].map((some) => takeExamples(all, some));
  const head = await fitClassHead({ ...labeled, targets: labeled.targets.with(0, [2]), classCount: 3 });
  const { targets } = await head.predict(pool.features);
  expect(mean(targets, ([label]) => Number(label === 2))).toBeLessThan(0.02);
});
