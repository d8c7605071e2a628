import * as tf from '@tensorflow/tfjs';
import { least, range, sort } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupsAt, link } from '../../src/main/analysis/survey/linkage';
import { nearestRows, territoryOf } from '../../src/main/analysis/survey/nearby';
import { studyStructure } from '../../src/main/analysis/survey/structure';
import { layOutMap } from '../../src/main/analysis/survey/umap';
import { createWork } from '../../src/main/common/control/work';
import { rowOf, squaredDistance } from '../../src/main/compute/matrix';
import { fitOf } from '../../src/main/selection/dulo/utility-fit';
import { randomMatrix } from '../support/numbers';

const between = (points) => (a, b) => squaredDistance(rowOf(points, a), rowOf(points, b));

test('the groups at any threshold are what chains of nearer pairs connect', () => {
  fc.assert(
    fc.property(fc.nat(), fc.double({ min: 0, max: 1, noNaN: true }), (seed, threshold) => {
      const distance = between(randomMatrix(20, 2, seed));
      const pairs = range(400).map((pair) => [Math.floor(pair / 20), pair % 20]);
      const neighbours = {
        most: 20,
        items: Int32Array.from(pairs, ([, b]) => b),
        distances: Float32Array.from(pairs, ([a, b]) => distance(a, b)),
      };
      const expected = range(20);
      const near = pairs.filter((_, pair) => neighbours.distances[pair] < threshold);
      for (let round = 0; round < 20; round++)
        for (const [a, b] of near) expected[a] = Math.min(expected[a], expected[b]);
      expect([...groupsAt(link(neighbours), threshold)]).toEqual(expected);
    }),
  );
});

test('the nearest rows and a pick’s territory are those of a full search', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const points = randomMatrix(60, 5, seed);
      const distance = between(points);
      expect(nearestRows(points, [0, 1], range(2, 60), 7)).toEqual(
        sort(range(2, 60), (row) => Math.min(distance(row, 0), distance(row, 1))).slice(0, 7),
      );
      const own = range(60).filter((row) => least(range(6), (pick) => distance(row, pick)) === 0);
      expect(territoryOf(points, 0, range(1, 6))).toEqual(sort(own, (row) => distance(row, 0)));
    }),
  );
});

test('on the map of a pool too large to lay out whole, no point of a cluster strays into another', async () => {
  const features = randomMatrix(2000, 48, 1);
  const clusterOf = (row) => row % 5;
  for (const row of range(2000)) rowOf(features, row)[clusterOf(row)] += 12;
  const before = tf.memory().numTensors;
  const { coordinates } = await studyStructure(features, undefined, 0, createWork());
  const distance = between(await layOutMap(coordinates, 0, createWork(), 500));
  const nearestTo = (row) =>
    least(range(0, 2000, 7), (other) => (other === row ? Infinity : distance(row, other)));
  expect(range(2000).filter((row) => clusterOf(nearestTo(row)) !== clusterOf(row))).toEqual([]);
  expect(tf.memory().numTensors).toBe(before);
});

test('a utility model that has learned only the size fits poorly, however much that explains', () => {
  const subsets = range(20, 220).map((size) => ({
    size,
    trend: Math.log(size) / 10,
    own: size % 2 ? 0.01 : -0.01,
  }));
  const fitWith = (share) =>
    fitOf(
      subsets.map(({ size, trend, own }) => ({ size, score: trend + own, predicted: trend + share * own })),
    );
  expect(fitWith(0)).toMatchObject({
    explained: expect.closeTo(0.97),
    beyondSize: expect.closeTo(0),
    poor: true,
  });
  expect(fitWith(0.5)).toMatchObject({ beyondSize: expect.closeTo(0.75), poor: false });
});
