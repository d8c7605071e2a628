import { mean, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allowanceOf, certify } from '../../src/main/analysis/results/certificate';
import { accuracyOf } from '../../src/main/analysis/results/scoring';
import { studyLabels, nearCopyGroups } from '../../src/main/analysis/results/study';
import { createWork } from '../../src/main/common/work';
import { seeded, sampleOf } from '../../src/main/compute/random';
import { estimateAfter } from '../../src/main/domain/forecast';
import { takeExamples } from '../../src/main/learning/examples';
import { predictClasses } from '../../src/main/learning/predictor';
import { clouds } from '../support/numbers';

const ORDERS = 400;

/** A model whose mistakes grow commoner down its order, or come evenly if its sureness means nothing. */
const MODELS = {
  sound: (depth) => 0.5 * depth ** 3,
  blind: () => 0.08,
  misled: (depth) => (depth < 0.1 ? 0.6 : 0.01),
};

test.each(Object.keys(MODELS))('the promise of a %s model breaks in at most 7%% of audits', (name) => {
  const terms = { population: 2000, allowance: allowanceOf(0.05, 2000) };
  const lots = seeded(0, name);
  const isWrong = range(terms.population).map((place) => lots() < MODELS[name](place / terms.population));

  const audits = range(ORDERS).map((seed) => {
    const audited = new Set(sampleOf(terms.population, 200, seeded(seed, 'audit')));
    const mistakes = [...audited].filter((place) => isWrong[place]).sort((a, b) => a - b);
    const { head, mostWrong } = certify(terms, audited.size, mistakes);
    expect(mostWrong).toBeLessThanOrEqual(terms.allowance);
    return { head, isBroken: sum(range(head), (place) => isWrong[place] && !audited.has(place)) > mostWrong };
  });
  expect(mean(audits, ({ isBroken }) => isBroken)).toBeLessThanOrEqual(0.07);
  if (name === 'sound') expect(mean(audits, ({ head }) => head)).toBeGreaterThan(0.65 * terms.population);
});

test('the head ends at the first mistake that the hypergeometric bound cannot bear', () => {
  // By scipy, hypergeom.cdf(k, 2000, 101 + k, 200) is 0.036 for k = 5, and 0.075 for 6.
  const mistakes = range(10).map((turn) => 1000 + 50 * turn);
  expect(certify({ population: 2000, allowance: 100 }, 200, mistakes).head).toBe(mistakes[5]);
  expect(certify({ population: 2000, allowance: 100 }, 20, [])).toEqual({ head: 0, mostWrong: 0 });
});

test('another mistake never lets the model label more', () => {
  const places = fc.uniqueArray(fc.nat(999), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(places, fc.integer({ min: 20, max: 300 }), (mistakes, size) => {
      const headWith = (found) =>
        certify(
          { population: 1000, allowance: 50 },
          size,
          found.toSorted((a, b) => a - b),
        ).head;
      expect(headWith(mistakes)).toBeLessThanOrEqual(headWith(mistakes.slice(1)));
    }),
  );
});

test.each([0.6, 0.85, 0.95])(
  'the interval holds a true accuracy of %f in at least 92%% of test samples',
  (truth) => {
    const holds = range(ORDERS).map((seed) => {
      const random = seeded(seed, 'test sample');
      const { low, high } = accuracyOf(range(80).map(() => ({ label: true, predicted: random() < truth })));
      return low <= truth && truth <= high;
    });
    expect(mean(holds)).toBeGreaterThanOrEqual(0.92);
  },
);

test("a model's confidence is its accuracy, and a label's copy does not tell on it", async () => {
  const all = clouds(1800, 16, 6, 0);
  const [labeled, pool] = [range(300), range(300, 1800)].map((rows) => takeExamples(all, rows));
  const study = await studyLabels(labeled, Int32Array.from(range(300)));
  const { classes, confidences } = await predictClasses(study.predictor, pool.features);
  const accuracy = mean(classes, (label, row) => label === pool.classes[row]);
  expect(accuracy).toBeLessThan(0.9);
  expect(Math.abs(mean(confidences) - accuracy)).toBeLessThan(0.05);

  const twice = takeExamples(all, [...range(300), ...range(300)]);
  const groups = await nearCopyGroups(twice.features, undefined, undefined, createWork());
  expect((await studyLabels(twice, groups)).leftOut).toEqual(study.leftOut);
});

test('a forecast rises with the order, within its range, and no further than the pool', () => {
  const share = (min, max) => fc.double({ min, max, noNaN: true });
  const curves = fc.record({
    error: share(0.01, 0.9),
    doubt: share(0, 0.5),
    slope: share(-1.5, 0),
    unchosen: fc.integer({ min: 50, max: 5000 }),
    chosen: fc.nat(5000),
    awaited: fc.nat(500),
    pool: fc.nat(50_000),
  });
  fc.assert(
    fc.property(curves, fc.nat(60_000), (curve, images) => {
      const { low, accuracy, high } = estimateAfter(curve, images, 'auto');
      const [random, whole] = [
        estimateAfter(curve, images, 'random'),
        estimateAfter(curve, curve.pool, 'auto'),
      ];
      for (const rising of [
        [0, low, accuracy, high, 1],
        [1 - curve.error, random.accuracy, accuracy, whole.accuracy],
      ])
        rising.slice(1).forEach((value, place) => expect(value).toBeGreaterThanOrEqual(rising[place] - 1e-9));
    }),
  );
});

test('an interval that counts groups holds where one that counts images does not', () => {
  const random = seeded(0);
  const holds = range(400).map(() => {
    const scored = range(8).flatMap((group) => {
      const accuracy = 0.6 + 0.4 * random();
      return range(10 + 80 * random()).map(() => ({
        group: String(group),
        label: 'a',
        predicted: random() < accuracy ? 'a' : 'b',
      }));
    });
    const ungrouped = scored.map(({ label, predicted }) => ({ label, predicted }));
    return [scored, ungrouped].map(accuracyOf).map(({ low, high }) => Number(low <= 0.8 && 0.8 <= high));
  });
  expect(mean(holds, ([grouped]) => grouped)).toBeGreaterThan(0.93);
  expect(mean(holds, ([, ungrouped]) => ungrouped)).toBeLessThan(0.75);
});
