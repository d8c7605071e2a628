import * as tf from '@tensorflow/tfjs';
import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { columnMeans, fromRows, rowOf, takeRows } from '../../src/main/compute/matrix';
import { permutation, seeded, shuffled } from '../../src/main/compute/random';
import { evaluate, toTensor } from '../../src/main/compute/tensors';
import { predict, unpack } from '../../src/main/selection/dulo/deep-sets';
import { stochasticGreedy } from '../../src/main/selection/dulo/stochastic-greedy';
import { fitOf } from '../../src/main/selection/dulo/utility-fit';
import { sizeInput, UtilityPredictor } from '../../src/main/selection/dulo/utility-model';
import { paddedUtility } from '../../src/main/selection/dulo/utility-ranking';
import { trainUtilityModel } from '../../src/main/selection/dulo/utility-training';
import { randomMatrix, untrainedModel } from '../support/numbers';

/** The whole network on one set, as in training: no running sum, and nothing computed ahead. */
async function plainUtility(model, items) {
  const { data } = await evaluate(() =>
    predict(
      unpack(tf.tensor1d(model.parameters), model.shape),
      toTensor(items),
      tf.fill([1, items.rows], 1 / items.rows),
      tf.scalar(sizeInput(model, items.rows)),
    ),
  );
  return model.scoreMean + model.scoreDeviation * data[0];
}

test('the utility of a set ignores its order, but not its members', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 2, max: 40 }), async (seed, size) => {
      const model = untrainedModel(5, seed);
      const items = randomMatrix(size, 5, seed);
      const utility = await plainUtility(model, items);
      expect(await plainUtility(model, takeRows(items, permutation(size, seeded(seed))))).toBeCloseTo(
        utility,
        6,
      );
      expect(await plainUtility(model, randomMatrix(size, 5, seed + 1))).not.toBe(utility);
    }),
    { numRuns: 20 },
  );
});

test('the running-sum greedy equals the plain one, in every block and round', async () => {
  const model = untrainedModel(5, 1);
  const items = randomMatrix(25, 5, 2);
  const filler = 24;
  const blocks = [range(0, 12), range(12, 24)];
  const picksPerRound = 7;

  const padded = (set) =>
    takeRows(items, [...set, ...range(set.length, model.sizes.smallest).map(() => filler)]);
  async function plainGreedy(block) {
    const order = [];
    while (order.length < block.length) {
      const set = order.slice(order.length - (order.length % picksPerRound)).map(({ index }) => index);
      const before = await plainUtility(model, padded(set));
      let best = { gain: -Infinity };
      for (const index of block.filter((item) => !order.some((pick) => pick.index === item))) {
        const gain = (await plainUtility(model, padded([...set, index]))) - before;
        if (gain > best.gain) best = { index, gain };
      }
      order.push(best);
    }
    return order;
  }

  const predictor = new UtilityPredictor(model);
  const embeddings = await predictor.embed(items);
  const utility = paddedUtility(predictor, embeddings, rowOf(embeddings, filler));
  const picks = [];
  // So small an epsilon tries every candidate.
  for await (const step of stochasticGreedy(utility, blocks, { picksPerRound, epsilon: 1e-9 }, seeded(0)))
    picks.push(...step);
  predictor.dispose();

  for (const block of blocks) {
    const expected = (await plainGreedy(block)).map(({ index, gain }) => ({
      index,
      gain: expect.closeTo(gain, 5),
    }));
    expect(picks.filter(({ index }) => block.includes(index))).toEqual(expected);
  }
});

test('training learns a utility that is a known function of the set', async () => {
  const items = randomMatrix(60, 4, 1);
  const random = seeded(2);
  const truth = (subset) => 0.1 * Math.log(subset.length) + 0.2 * mean(subset, (row) => rowOf(items, row)[0]);
  const draw = () => Uint32Array.from(shuffled(range(60), random).slice(0, 3 + random() * 30));
  const samples = range(1000)
    .map(draw)
    .map((subset) => ({ subset, score: truth(subset) }));
  const model = await trainUtilityModel(
    items,
    samples,
    { width: 16, learningRate: 5e-3, batchSize: 50, epochs: 12, patience: 4 },
    random,
    createWork(),
  );
  expect(fitOf(model.heldOut).explained).toBeGreaterThan(0.9);

  const predictor = new UtilityPredictor(model);
  const unseen = draw();
  const means = fromRows([columnMeans(await predictor.embed(takeRows(items, unseen)))]);
  expect((await predictor.utilities(means, [unseen.length]))[0]).toBeCloseTo(truth(unseen), 1);
  predictor.dispose();
});
