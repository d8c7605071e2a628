import * as tf from '@tensorflow/tfjs';
import { mean, range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { averagePrecision } from '../../src/main/analysis/results/average-precision';
import { createWork } from '../../src/main/common/control/work';
import { fromRows, zeros } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { Regions } from '../../src/main/compute/regions';
import { runningBoxes } from '../../src/main/domain/prices/box-count';
import { findRegions } from '../../src/main/features/dinov2/find-regions';
import { auto } from '../../src/main/selection/auto/auto';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { takePicks } from '../../src/main/selection/take-picks';
import { learner } from '../../src/tasks/boxes/learning';
import {
  calibrateDetector,
  countLike,
  countsByRegions,
  withSelection,
} from '../../src/tasks/boxes/learning/box-counts';
import { precisionScorer } from '../../src/tasks/boxes/learning/detection-precision';
import { learner as ofMasks } from '../../src/tasks/masks/learning';

const [SIDE, WIDTH] = [8, 384];
const KINDS = range(3).map((kind) => normals(WIDTH, 1, seeded(kind, 'kind')));

/** A picture of a background of its own, with an object in each of some patches. One in twelve has a rare one. */
function pictureOf(number) {
  const random = seeded(number, 'picture');
  const objects = range(1 + (number % 5)).map((turn) => ({
    patch: 9 + 11 * turn,
    kind: Number(turn === 0 && number % 12 === 0),
  }));
  const [scene, own] = [normals(WIDTH, 0.7, random), normals(WIDTH, 0.7, random)];
  const patches = fromRows(
    range(SIDE ** 2).map((patch) => {
      const kind = objects.find((object) => object.patch === patch)?.kind ?? 2;
      return normals(WIDTH, 0.2, random).map(
        (noise, i) => noise + KINDS[kind][i] + (kind === 2 ? scene : own)[i],
      );
    }),
  );
  const boxes = objects.map(({ patch, kind }) => ({
    class: kind,
    x: (patch % SIDE) / SIDE,
    y: Math.floor(patch / SIDE) / SIDE,
    width: 1 / SIDE,
    height: 1 / SIDE,
  }));
  return { boxes, features: scene, regions: findRegions(patches) };
}

const [LABELED, POOL] = [range(30), range(30, 210)].map((numbers) => numbers.map(pictureOf));
const regionsOf = (pictures) => new Regions(Buffer.concat(pictures.map(({ regions }) => regions)));
const REGIONS = { labeled: regionsOf(LABELED), pool: regionsOf(POOL), pending: regionsOf([]) };
const BOXES = LABELED.map(({ boxes }) => boxes);
const isRare = ({ boxes }) => boxes.some((box) => box.class === 1);

async function picksWith(more) {
  const itemsOf = (pictures) => ({
    size: pictures.length,
    features: async () => fromRows(pictures.map(({ features }) => features)),
  });
  const selection = {
    learner,
    pool: itemsOf(POOL),
    labeled: {
      ...itemsOf(LABELED),
      targets: LABELED.map((picture) => [Number(isRare(picture))]),
      classCount: 2,
      names: ['common', 'rare'],
    },
    pending: { size: 0, features: async () => zeros(0, 0) },
    objects: { boxes: BOXES, regions: async () => REGIONS },
    costs: EQUAL_COSTS,
    budget: { items: 10 },
    options: {},
    blockSize: 2000,
    seed: 0,
    work: createWork(),
    note() {},
    ...more,
  };
  return takePicks(await auto(selection), selection);
}

test('auto finds the rare object in a picture whose whole does not show it, outlines it, and leaves no tensor', async () => {
  const before = tf.memory().numTensors;
  const picks = await picksWith({ options: { want: ['rare'] } });
  expect(picks.filter(({ index }) => isRare(POOL[index]))).toHaveLength(10);
  expect(picks[0].region).toEqual({ x: 1 / SIDE, y: 1 / SIDE, width: 1 / SIDE, height: 1 / SIDE });
  expect((await picksWith()).filter(({ index }) => isRare(POOL[index])).length).toBeGreaterThanOrEqual(3);
  expect(tf.memory().numTensors).toBe(before);
});

test("a detector's doubt about one object puts its picture first", async () => {
  const predictions = POOL.map(({ boxes }, place) => ({
    scores: [],
    objects: [{ box: boxes[0], class: 'common', score: place === 77 ? 0.5 : 0.999 }],
  }));
  const imported = { predictions, doubts: new Float32Array(POOL.length) };
  const without = await picksWith({
    objects: { boxes: BOXES.map(() => []), regions: async () => REGIONS },
    imported,
  });
  expect(without[0].index).toBe(77);
});

test("the project's own doubt moves a picture up with masks, and not with boxes", async () => {
  const usual = (await picksWith()).map(({ index }) => index);
  const doubts = async (rows) => rows.map((row) => (row === usual.at(-1) ? 0.9 : 0.1));
  const objects = { boxes: BOXES, regions: async () => REGIONS, doubts };
  expect((await picksWith({ objects })).map(({ index }) => index)).toEqual(usual);
  expect((await picksWith({ objects, learner: ofMasks }))[0].index).toBe(usual.at(-1));
});

test("a sound detector's count is believed, however many frames are empty", () => {
  const counts = [...Array(80).fill(0), ...range(20).map((place) => 1 + (place % 4))];
  const estimate = calibrateDetector(counts.map((count) => ({ signal: count, count })));
  for (const count of [1, 2, 3, 4]) expect(Math.abs(estimate(count).expected / count - 1)).toBeLessThan(0.2);
  expect(estimate(0).expected).toBeLessThan(0.1);
});

test("the count of boxes follows the truth, and a batch's range holds it", async () => {
  const estimates = await countsByRegions(REGIONS, BOXES);
  const missOf = (guess) => mean(POOL, ({ boxes }, place) => Math.abs(boxes.length - guess(place)));
  expect(missOf((place) => estimates[place].expected)).toBeLessThan(0.6 * missOf(() => 3));
  const { low, high } = runningBoxes(
    estimates.map((count) => withSelection(count, 0)),
    () => false,
  ).at(-1);
  const truth = sum(POOL, ({ boxes }) => boxes.length);
  expect([low <= truth, truth <= high, high < 2.5 * low]).toEqual([true, true, true]);
});

test('an order passes the top of its range about once in a hundred, though a few images have crowds', () => {
  const overruns = range(2000).map((seed) => {
    const counts = Array.from(normals(70, 0.9, seeded(seed, 'crowds')), (spread) =>
      Math.round(5 * Math.exp(spread)),
    );
    const estimate = withSelection(countLike(counts.splice(0, 10 + 20 * (seed % 2))), 0);
    const { high } = runningBoxes(
      counts.map(() => estimate),
      () => false,
    ).at(-1);
    return Number(sum(counts) > high);
  });
  expect(mean(overruns)).toSatisfy((share) => share > 0 && share < 0.015);
});

test('average precision is that of scikit-learn, with ties, and counts what was missed', () => {
  const [scores, members] = [Float32Array.of(0.1, 0.4, 0.35, 0.8), [2, 3]];
  // The example of average_precision_score's documentation.
  expect(averagePrecision(scores, (row) => members.includes(row))).toBeCloseTo(5 / 6);
  expect(averagePrecision(new Float32Array(4), (row) => row === 0)).toBe(0.25);
  expect(averagePrecision(scores, (row) => row === 3, 1)).toBe(0.5);

  const at = (x) => ({ class: 'a', box: { x, y: 0, width: 0.2, height: 0.2 } });
  const found = [
    { ...at(0), score: 0.9 },
    { ...at(0), score: 0.8 },
    { ...at(0.55), score: 0.7 },
  ];
  const image = { truth: { objects: [at(0), at(0.5)] }, found: { objects: found } };
  // As COCO does, at 101 recalls.
  expect(precisionScorer([image])([1]).get('a')).toBeCloseTo((51 + (50 * 2) / 3) / 101, 5);
});
