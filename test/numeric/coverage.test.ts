import { greatest, max, min, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { directionsOf, rowOf, squaredDistance, stackRows, takeRows } from '../../src/main/compute/matrix';
import { integerBelow, seeded } from '../../src/main/compute/random';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { effortCosts } from '../../src/main/selection/cost/effort';
import { similarCells } from '../../src/main/selection/coverage/cells';
import { Coverage, gaussian } from '../../src/main/selection/coverage/coverage';
import { LazyGreedy } from '../../src/main/selection/coverage/lazy-greedy';
import { findNeighbours } from '../../src/main/selection/coverage/neighbours';
import { clouds, randomMatrix } from '../support/numbers';
import { pick, selectionOf } from '../support/selections';

const similarity = gaussian(1);

function spaceOf(features) {
  return {
    features,
    centre: new Float32Array(features.columns),
    gaps: new Float32Array(features.rows).fill(4),
    copyDistance: 0,
  };
}

async function sparseCoverage(space, weights, blockSize) {
  const cells = await similarCells(space, blockSize, seeded(0), createWork());
  return Coverage.of(await findNeighbours(space, cells, createWork()), {
    gaps: space.gaps,
    weights,
    similarity,
  });
}

/** Facility location's utility by its definition. */
function utilityIn({ features, centre }, weights) {
  const directions = directionsOf(features, centre);
  const between = (a, b) => similarity(squaredDistance(rowOf(directions, a), rowOf(directions, b)));
  return (set) =>
    sum(weights, (weight, item) => weight * (max(set, (other) => between(item, other)) ?? similarity(4))) /
    sum(weights);
}

test('lazy greedy takes what plain greedy would, under every kind of cost', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.integer({ min: 2, max: 14 }),
      fc.constantFrom('equal', 'table', 'effort'),
      async (seed, size, kind) => {
        const random = seeded(seed);
        const space = spaceOf(randomMatrix(size, 4, seed));
        const weights = Float32Array.from(range(size), () => 0.1 + random());
        const prices = range(size).map(() => 1 + integerBelow(9, random));
        const positions = range(size).map(() => Float32Array.of(random(), random()));
        const costs = {
          equal: EQUAL_COSTS,
          table: { own: (item) => prices[item] },
          effort: effortCosts({ baseSeconds: 1, extraSeconds: 5 }, positions),
        }[kind];

        const utility = utilityIn(space, weights);
        const taken = [];
        for (const { index, gain } of new LazyGreedy(
          await sparseCoverage(space, weights, 2000),
          costs,
        ).picks()) {
          const gainOf = (item) => utility([...taken, item]) - utility(taken);
          const extra = (item) =>
            costs.switching
              ? (min(taken, (other) => costs.switching.between(item, other)) ?? costs.switching.most)
              : 0;
          const ratio = (item) => gainOf(item) / (costs.own(item) + extra(item));
          const best = greatest(
            range(size).filter((item) => !taken.includes(item)),
            ratio,
          );
          // Up to ties within float32.
          expect(ratio(index) / ratio(best)).toBeGreaterThan(0.999);
          expect(gain).toBeCloseTo(gainOf(index), 5);
          taken.push(index);
        }
        expect(taken).toHaveLength(size);
      },
    ),
  );
});

test('small blocks keep 99% of the utility of one large block', async () => {
  const space = spaceOf(clouds(2000, 8, 12, 3).features);
  const weights = space.gaps.map(() => 1);
  const utilityWith = async (blockSize) => {
    const picks = [...new LazyGreedy(await sparseCoverage(space, weights, blockSize), EQUAL_COSTS).picks()];
    return utilityIn(space, weights)(picks.slice(0, 150).map(({ index }) => index));
  };
  expect((await utilityWith(128)) / (await utilityWith(2000))).toBeGreaterThan(0.99);
});

test('every item is the member of one cell, and no cell is huge, even among copies', async () => {
  const distinct = clouds(600, 8, 4, 1).features;
  const cells = await similarCells(
    spaceOf(stackRows(distinct, takeRows(distinct, Array(1500).fill(0)))),
    128,
    seeded(0),
    createWork(),
  );
  expect(cells.flatMap(({ members }) => members).sort((a, b) => a - b)).toEqual(range(2100));
  expect(max(cells, ({ members }) => members.length)).toBeLessThanOrEqual(256);
  expect(sum(cells, ({ visitors }) => visitors.length)).toBeLessThanOrEqual(3 * 2100);
  expect(cells.every(({ members, visitors }) => members.every((item) => visitors.includes(item)))).toBe(true);
});

test.each([
  ['auto', {}],
  ['facility', {}],
  ['dulo', { subsets: 20 }],
])('%s picks once among copies that fill many blocks', async (name, options) => {
  const distinct = clouds(300, 24, 4, 2).features;
  const pool = stackRows(distinct, takeRows(distinct, Array(1000).fill(0)));
  const picks = await pick(
    name,
    selectionOf(pool, clouds(60, 24, 4, 1), { options, blockSize: 128, budget: { items: 300 } }),
  );
  expect(picks.filter((row) => row === 0 || row >= 300)).toHaveLength(1);
});
