// What a batch does about crowds, rare things, copies and flagged images.
import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  directionsOf,
  fromRows,
  rowOf,
  squaredDistance,
  stackRows,
  takeRows,
} from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { copyGuard } from '../../src/main/selection/limits/copy-guard';
import { FLAG } from '../../src/main/selection/strategy';
import { clouds, randomMatrix } from '../support/numbers';
import { pick, selectionOf } from '../support/selections';

const WIDTH = 48;
const NO_LABELS = clouds(0, WIDTH, 0, 1);

/** A cloud for each kind of picture, with that many members. */
function kindsOf(sizes, seed, spreadOf = () => 0.6) {
  const random = seeded(seed);
  const centres = sizes.map((_, kind) => normals(WIDTH, 1, seeded(0, 'kind', kind)));
  const targets = sizes.flatMap((size, kind) => Array(size).fill([kind]));
  const features = fromRows(
    targets.map(([kind]) =>
      normals(WIDTH, spreadOf(kind), random).map((value, i) => value + centres[kind][i]),
    ),
  );
  return { features, targets, classCount: sizes.length, names: sizes.map((_, kind) => `Kind ${kind}`) };
}

const kindsIn = async (pool, labeled, items, overrides) =>
  (await pick('auto', selectionOf(pool.features, labeled, { budget: { items } }), overrides)).map(
    (row) => pool.targets[row][0],
  );

test.each([
  ['a small pool', 1],
  ['a pool too large to compare whole', 9],
])(
  'with no labels, the first 30 picks from %s find every kind beside the one that fills it',
  async (_, scale) => {
    const pool = kindsOf([700 * scale, ...Array(20).fill(15 * scale)], 1, (kind) => (kind ? 0.6 : 0.3));
    const kinds = await kindsIn(pool, NO_LABELS, 30, { blockSize: 500 });
    expect(new Set(kinds.filter((kind) => kind > 0)).size).toBe(20);
    expect(kinds.filter((kind) => kind === 0).length).toBeLessThan(4);
  },
);

test('with no labels, the one kind of an even pool whose pictures vary does not fill the batch', async () => {
  const pool = kindsOf(Array(10).fill(100), 1, (kind) => (kind ? 0.4 : 0.7));
  const kinds = await kindsIn(pool, NO_LABELS, 150);
  expect(kinds.filter((kind) => kind === 0).length).toBeLessThan(50);
});

test('with no labels, a crowd of varied pictures gets less than its share', async () => {
  const pool = kindsOf([700, ...Array(10).fill(30)], 1, (kind) => (kind ? 0.7 : 1.3));
  const kinds = await kindsIn(pool, NO_LABELS, 100);
  expect(kinds.filter((kind) => kind === 0).length).toBeLessThan(60);
});

test('aiming for what is rare buys more of it, also when there are labels', async () => {
  // The common kinds are the more varied, so doubt alone leads to them.
  const spreadOf = (kind) => (kind < 2 ? 0.6 : 0.5);
  const [pool, labeled] = [
    kindsOf([300, 300, ...Array(10).fill(4)], 1, spreadOf),
    kindsOf([10, 10, ...Array(10).fill(10)], 2, spreadOf),
  ];
  const rare = async (aim) =>
    (await kindsIn(pool, labeled, 30, { options: { aim } })).filter((kind) => kind > 1).length;
  expect(await rare('rare')).toBeGreaterThan((await rare('classes')) + 10);
});

test('one example is enough to find a class that is 1% of the pool, without its copies', async () => {
  const distinct = kindsOf([10, 10, 490, 490], 1);
  const pool = takeExamples(distinct, [...range(1000), ...Array(30).fill(0)]);
  const labeled = kindsOf([1, 1], 2);
  const sought = (want, items) =>
    pick('auto', selectionOf(pool.features, labeled, { budget: { items }, options: { want } }));
  const originals = (rows) => rows.map((row) => (row < 1000 ? row : 0)).toSorted((a, b) => a - b);
  expect(originals(await sought(['Kind 0'], 14))).toEqual([
    ...range(10),
    ...Array(4).fill(expect.toSatisfy((row) => row >= 10)),
  ]);
  expect(originals(await sought([' kind 1', 'Kind 0'], 28))).toEqual(expect.arrayContaining(range(20)));
  await expect(sought(['Kind 9'], 5)).rejects.toThrow(/"Kind 9".*Kind 0.*Label one first/);
});

test.each([1, 2, 3, 4])(
  'the %i members of a wanted class come before those of a class that is like it',
  async (members) => {
    const centres = kindsOf([1, 1], 0, () => 0).features;
    for (const seed of range(4)) {
      const [pool, labeled] = [kindsOf([members, 150, 150], seed), kindsOf([2, 3, 3], 10 + seed)];
      for (const { features, targets } of [pool, labeled])
        for (const row of range(targets.length).filter((one) => targets[one][0] === 0))
          rowOf(features, row).forEach(
            (_, i, own) => (own[i] += 0.45 * (rowOf(centres, 1)[i] - rowOf(centres, 0)[i])),
          );
      const request = { budget: { items: members }, options: { want: ['Kind 0'] } };
      const picks = await pick('auto', selectionOf(pool.features, labeled, request));
      expect(picks.toSorted()).toEqual(range(members));
    }
  },
);

test('flagged images never pass their share of the pool, nor illegible ones their share of the labels', async () => {
  const [sound, labeled] = [kindsOf([80, 80], 1), kindsOf([20, 20], 2)];
  // Far from all others, and so what coverage wants most.
  const features = stackRows(sound.features, randomMatrix(40, WIDTH, 3));
  const countsWith = async (flag, amongLabels) => {
    const flags = async () => ({
      pool: new Uint8Array(200).fill(flag, 160),
      labeled: new Uint8Array(40).fill(flag, 0, amongLabels),
    });
    const picks = await pick('auto', selectionOf(features, labeled, { flags }));
    expect(new Set(picks).size).toBe(200);
    return [10, 50, 100].map((prefix) => picks.slice(0, prefix).filter((row) => row >= 160).length);
  };
  expect((await countsWith(FLAG.sound, 0))[1]).toBeGreaterThan(20);
  expect(await countsWith(FLAG.unusual, 0)).toEqual([2, 10, 20]);
  expect(await countsWith(FLAG.illegible, 0)).toEqual([0, 0, 0]);
  expect(await countsWith(FLAG.illegible, 4)).toEqual([1, 5, 10]);
});

test('the copy guard passes just what comparing every pair would', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(10, 64, 384), (seed, width) => {
      const originals = takeRows(
        randomMatrix(30, width, seed),
        range(90).map((row) => row % 30),
      );
      const noise = normals(90 * width, 0.1, seeded(seed, 'copies'));
      const features = { ...originals, data: originals.data.map((value, i) => value + noise[i]) };
      const scales = { centre: new Float32Array(width), copyDistance: 0.06 };
      const directions = directionsOf(features, scales.centre);
      const isFar = (a, b) =>
        squaredDistance(rowOf(directions, a), rowOf(directions, b)) >= scales.copyDistance;
      const expected = range(90).reduce(
        (passed, row) => (passed.every((other) => isFar(row, other)) ? [...passed, row] : passed),
        [],
      );
      expect(range(90).filter(copyGuard(features, scales))).toEqual(expected);
    }),
    { numRuns: 15 },
  );
});

test.each(['auto', 'dulo'])('%s copes with more classes than its proxies take', async (name) => {
  const [pool, labeled] = [kindsOf(Array(100).fill(3), 1), kindsOf(Array(80).fill(2), 2)];
  const options = name === 'dulo' ? { subsets: 20 } : {};
  const picks = await pick(name, selectionOf(pool.features, labeled, { options, budget: { items: 20 } }));
  expect(new Set(picks.map((row) => pool.targets[row][0]).filter((kind) => kind >= 80)).size).toBeGreaterThan(
    17,
  );
});
