import { range, sort } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { findBursts } from '../../src/main/analysis/bursts/find-bursts';
import { partition, knowableRows, withAllRows } from '../../src/main/analysis/rehearsal/partition';
import { createWork } from '../../src/main/common/control/work';
import { directionsOf, dot, rowOf, takeRows } from '../../src/main/compute/matrix';
import { permutation, seeded } from '../../src/main/compute/random';
import { framePath } from '../../src/main/domain/items/frame';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { fitKernelModel } from '../../src/main/learning/heads/kernel-model';
import { framesOfThings } from '../support/bursts';
import { clouds, largestDifference, randomMatrix } from '../support/numbers';

const burstsAmong = (shots, features = randomMatrix(shots.length, 48, 0)) =>
  findBursts(
    shots.map((shot, row) => ({
      folder: '/pool',
      path: `IMG_${row}.jpg`,
      hash: String(row),
      isApart: false,
      ...shot,
    })),
    async () => features,
    createWork(),
  );
const plain = (count) => range(count).map(() => ({}));
const inFives = (count) => range(0, count, 5).map((first) => range(first, first + 5));

describe('by look', () => {
  const { features, classes } = framesOfThings(60, 5);

  test('neighbours by name that are neighbours in the features are a burst', async () => {
    expect(await burstsAmong(plain(300), features)).toEqual(inFives(300));
  });

  test('a burst that was sorted into several folders is still one', async () => {
    const shots = range(300).map((row) =>
      row % 7 === 0 ? { folder: '/labeled', path: `${classes[row]}/IMG_${row}.jpg`, isApart: true } : {},
    );
    expect(await burstsAmong(shots, features)).toEqual(inFives(300));
  });

  test('a shuffled set has none', async () => {
    expect(await burstsAmong(plain(300), takeRows(features, permutation(300, seeded(0))))).toEqual([]);
  });

  test.each([4, 60])(
    'a set that is sorted into %i classes has none, in one folder or in many',
    async (count) => {
      const set = clouds(300, 48, count, 0);
      const order = sort(range(300), (row) => set.classes[row]);
      const inFolders = order.map((row, place) => ({ path: `${set.classes[row]}/${place}.jpg` }));
      for (const shots of [plain(300), inFolders])
        expect(await burstsAmong(shots, takeRows(set.features, order))).toEqual([]);
    },
  );
});

describe('by time', () => {
  const shot = (seconds, more) => ({ taken: 1000 * seconds, camera: 'trap', ...more });

  test("one camera's shots seconds apart are a burst, and another's are not in it", async () => {
    const shots = [0, 2, 4, 600, 1200, 1201].map((seconds) => shot(seconds));
    const others = [shot(3, { camera: 'phone' }), shot(1, { path: 'other/1.jpg' })];
    const labeled = shot(601, { folder: '/labeled', isApart: true });
    expect(await burstsAmong([...shots, ...others, labeled])).toEqual([
      [0, 1, 2],
      [3, 8],
      [4, 5],
    ]);
  });

  test('a clock that stands still says nothing', async () => {
    expect(await burstsAmong(range(40).map(() => shot(0)))).toEqual([]);
  });

  test('a clip is a burst, and a long one is cut evenly', async () => {
    const frames = (clip, count) =>
      range(count).map((second) => ({ path: framePath({ clip, time: 1000 * second }) }));
    expect(await burstsAmong([...frames('a.mp4', 3), ...frames('b.mp4', 240)])).toEqual([
      range(3),
      range(3, 83),
      range(83, 163),
      range(163, 243),
    ]);
  });

  test('copies alone are no burst, but a copy is in the burst of its original', async () => {
    const shots = [shot(0), shot(1), { hash: '0' }, { hash: 'twice' }, { hash: 'twice' }];
    expect(await burstsAmong(shots)).toEqual([[0, 2, 1]]);
  });
});

test.each([
  ['all', range(120)],
  ['some', range(120).filter((row) => row % 5 !== 2)],
])('leaving a burst out of a fit to %s labels is the same as solving without it', async (_, fitted) => {
  const examples = framesOfThings(24, 5);
  const bursts = Int32Array.from(range(120), (row) => Math.floor(row / 5));
  const model = await fitKernelModel(examples, { folds: { rows: range(120), groups: bursts } });
  const [scores, { classifier }] = [
    await model.outOfFold(fitted),
    await fitKernelModel(takeExamples(examples, fitted)),
  ];

  const { centre, width, shares } = classifier;
  const directions = directionsOf(examples.features, centre);
  const kernel = (rows, others) =>
    new Matrix(
      rows.map((a) =>
        others.map((b) => Math.exp((2 * dot(rowOf(directions, a), rowOf(directions, b)) - 2) / width)),
      ),
    );
  const others = fitted.filter((row) => row >= 5);
  const targets = others.map((row) =>
    Array.from(shares, (share, label) => (label === examples.targets[row][0]) - share),
  );
  const weights = solve(kernel(others, others).add(Matrix.eye(others.length).mul(0.1)), new Matrix(targets));
  const expected = kernel(range(5), others)
    .mmul(weights)
    .addRowVector([...shares]);
  expect(largestDifference(expected.to1DArray(), scores.data)).toBeLessThan(0.01);
});

test('a rehearsal keeps each burst in one part', () => {
  const [random, targets] = [seeded(0), range(60).map((burst) => [burst % 3])];
  const parts = withAllRows(partition(targets, knowableRows(targets, random), random), inFives(300), random);
  expect(sort(Object.values(parts).flat())).toEqual(range(300));
  for (const rows of Object.values(parts))
    expect(new Set(rows.map((row) => Math.floor(row / 5))).size).toBe(rows.length / 5);
});
