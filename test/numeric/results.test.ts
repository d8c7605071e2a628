import { mean, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allowanceOf, certify } from '../../src/main/analysis/audit/certificate';
import {
  thresholdBeforeAudit,
  thresholdOf,
  thresholdsAfterAudit,
} from '../../src/main/analysis/audit/class-guard';
import { accuracyOf, shareRight, withClassesEqual } from '../../src/main/analysis/results/accuracy';
import { foldsOf, nearCopyGroups } from '../../src/main/analysis/results/folds';
import { poolWeights } from '../../src/main/analysis/results/pool-weights';
import { accuraciesOf, baselineOf, confusionOf, standInsFor } from '../../src/main/analysis/results/scoring';
import { createWork } from '../../src/main/common/control/work';
import { seeded, sampleOf } from '../../src/main/compute/random';
import { AUDIT_RISK, riskAfter } from '../../src/main/domain/results/audit';
import { withInterval } from '../../src/main/domain/results/evaluation';
import { enoughImages, estimateAfter } from '../../src/main/domain/results/forecast';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { fitClassHead } from '../../src/tasks/classes/learning/head';
import { metric } from '../../src/tasks/classes/metric';
import { metric as f1 } from '../../src/tasks/tags/metric';
import { clouds } from '../support/numbers';

const ORDERS = 400;
const termsOf = (population, allowance) => ({ population, open: population, allowance, risk: AUDIT_RISK });
const whole = (places) => places.map((place) => ({ place, loss: 1 }));
const outcome = (isRight, more) => ({ right: Number(isRight), weight: 1, ...more });

/** A model whose mistakes grow commoner down its order, or come evenly if its sureness means nothing. */
const MODELS = {
  sound: (depth) => 0.5 * depth ** 3,
  blind: () => 0.08,
  misled: (depth) => (depth < 0.1 ? 0.6 : 0.01),
};

test.each(Object.keys(MODELS))('the promise of a %s model breaks in at most 7 of 100 audits', (name) => {
  const terms = termsOf(2000, allowanceOf(0.05, 2000));
  const lots = seeded(0, name);
  const isWrong = range(terms.population).map((place) => lots() < MODELS[name](place / terms.population));

  const audits = range(ORDERS).map((seed) => {
    const audited = new Set(sampleOf(terms.population, 200, seeded(seed, 'audit')));
    const mistakes = [...audited].filter((place) => isWrong[place]).sort((a, b) => a - b);
    const { prefix, mostWrong } = certify(terms, audited.size, whole(mistakes));
    expect(mostWrong).toBeLessThanOrEqual(terms.allowance);
    return {
      prefix,
      isBroken: sum(range(prefix), (place) => isWrong[place] && !audited.has(place)) > mostWrong,
    };
  });
  expect(mean(audits, ({ isBroken }) => isBroken)).toBeLessThanOrEqual(0.07);
  if (name === 'sound') expect(mean(audits, ({ prefix }) => prefix)).toBeGreaterThan(0.65 * terms.population);
});

test.each([
  ['a little', (lot) => 0.2 * lot],
  ['mostly whole', (lot) => (lot < 0.1 ? 0.999 : 0)],
  ['by halves', (lot) => (lot < 0.2 ? 0.5 : 0)],
])('the promise holds for labels that are wrong in part: %s', (name, lossOf) => {
  const terms = { ...termsOf(2000, 100), hasPartCredit: true };
  const lots = seeded(0, name);
  const losses = range(terms.population).map(() => lossOf(lots()));
  const audits = range(ORDERS).map((seed) => {
    const audited = new Set(sampleOf(terms.population, 200, seeded(seed, 'audit')));
    const mistakes = [...audited].flatMap((place) =>
      losses[place] > 0 ? { place, loss: losses[place] } : [],
    );
    const { prefix, mostWrong } = certify(terms, audited.size, mistakes);
    return {
      prefix,
      isBroken: sum(range(prefix), (place) => (audited.has(place) ? 0 : losses[place])) > mostWrong,
    };
  });
  expect(mean(audits, ({ isBroken }) => isBroken)).toBeLessThanOrEqual(AUDIT_RISK);
  expect(mean(audits, ({ prefix }) => prefix)).toBeGreaterThan(300);
});

test('the prefix ends at the first mistake that the hypergeometric bound cannot bear', () => {
  // By scipy, hypergeom.cdf(k, 2000, 101 + k, 200) is 0.036 for k = 5, and 0.075 for 6.
  const mistakes = range(10).map((turn) => 1000 + 50 * turn);
  expect(certify(termsOf(2000, 100), 200, whole(mistakes)).prefix).toBe(mistakes[5]);
  expect(certify(termsOf(2000, 100), 20, [])).toEqual({ prefix: 0, mostWrong: 0 });
});

test('another mistake never lets the model label more', () => {
  const places = fc.uniqueArray(fc.nat(999), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(places, fc.integer({ min: 20, max: 300 }), (mistakes, size) => {
      const prefixWith = (found) =>
        certify(termsOf(1000, 50), size, whole(found.toSorted((a, b) => a - b))).prefix;
      expect(prefixWith(mistakes)).toBeLessThanOrEqual(prefixWith(mistakes.slice(1)));
    }),
  );
});

test.each([0.6, 0.85, 0.95])(
  'the interval holds a true accuracy of %f in at least 92 of 100 test samples',
  (truth) => {
    const holds = range(ORDERS).map((seed) => {
      const random = seeded(seed, 'test sample');
      const { low, high } = accuracyOf(range(80).map(() => outcome(random() < truth)));
      return low <= truth && truth <= high;
    });
    expect(mean(holds)).toBeGreaterThanOrEqual(0.92);
  },
);

test("a model's confidence is its accuracy, and a label's copy does not tell on it", async () => {
  const all = clouds(1800, 16, 6, 0);
  const [labeled, pool] = [range(300), range(300, 1800)].map((rows) => takeExamples(all, rows));
  const alone = (count) => Int32Array.from(range(count));
  const headOf = (examples, copies) =>
    fitClassHead(examples, { folds: foldsOf(examples.targets, { copies, bursts: alone(copies.length) }) });
  const head = await headOf(labeled, alone(300));
  const { targets, confidences } = await head.predict(pool.features);
  const accuracy = mean(targets, ([label], row) => label === pool.targets[row][0]);
  expect(accuracy).toBeLessThan(0.9);
  expect(Math.abs(mean(confidences) - accuracy)).toBeLessThan(0.05);

  const twice = takeExamples(all, [...range(300), ...range(300)]);
  const copies = await nearCopyGroups(twice.features, undefined, undefined, createWork());
  expect(await (await headOf(twice, copies)).outOfFold()).toEqual(await head.outOfFold());
});

test('a forecast rises with the order, within its range, and no further than the pool', () => {
  const share = (min, max) => fc.double({ min, max, noNaN: true });
  const curves = fc.record({
    now: fc.tuple(share(0.1, 1), share(5, 5000)).map(([accuracy, size]) => withInterval(accuracy, size)),
    slope: share(-1.5, 0),
    worth: share(1, 5),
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
        [curve.now.accuracy, random.accuracy, accuracy, whole.accuracy],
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
      return range(10 + 80 * random()).map(() => outcome(random() < accuracy, { group }));
    });
    const ungrouped = scored.map(({ right }) => outcome(right));
    return [scored, ungrouped].map(accuracyOf).map(({ low, high }) => Number(low <= 0.8 && 0.8 <= high));
  });
  expect(mean(holds, ([grouped]) => grouped)).toBeGreaterThan(0.93);
  expect(mean(holds, ([, ungrouped]) => ungrouped)).toBeLessThan(0.75);
});

test('all audits together stay within the risk', () => {
  expect(sum(range(50), riskAfter)).toBeLessThanOrEqual(AUDIT_RISK + 1e-12);
});

describe('the promise for a class', () => {
  /** Of these plausibilities. Infinity is for a member that the model gets right. */
  const sample = (values, { weight = 1, place = 0 } = {}) => ({
    size: Math.round(weight * values.length),
    misses: values.filter(Number.isFinite).map((plausibility) => ({ plausibility, weight, place })),
  });

  test.each([
    [4, 0.1, 1 / 5],
    [9, 0.1, 0.1],
    [29, 0.1, 0.1],
    [29, 0.3, 0.3],
    [29, 1, 0.8],
  ])('with %i members and a limit of %f, it loses %f', (members, maxLoss, expected) => {
    const random = seeded(0, members);
    // The model misses four in five.
    const draw = () => (random() < 0.8 ? random() : Infinity);
    const losses = range(4000).map(() => draw() < thresholdOf(sample(range(members).map(draw)), maxLoss));
    expect(Math.abs(mean(losses) - expected)).toBeLessThan(0.02);
  });

  test('a burst is one member', () => {
    expect([0.1, 1].map((weight) => thresholdOf(sample(range(30), { weight }), 0.1))).toEqual([0, 2]);
  });

  test('members that a strategy chose are not trusted as a sample', () => {
    const before = (drawn, maxLoss) =>
      thresholdBeforeAudit({ drawn: sample(drawn), chosen: sample(range(90, 119)) }, maxLoss, () =>
        Float32Array.from(range(100)),
      );
    expect(before(range(50, 59), 0.1)).toBe(Infinity);
    // The strategy has taken most of the class, so the audit should add only one to the five.
    expect(before(range(50, 55), 0.1)).toBe(Math.floor(100 * 0.51 ** (10 / 7)));
    // With none of the ten that the promise needs, 0.9 of the pool has to pass ten times over.
    expect(before([], 0.1)).toBe(Math.floor(100 * 0.9 ** 10));
    expect(before([], 1)).toBe(Infinity);
  });

  test('the audit joins the drawn labels, overrules them if they were only the clear cases, and loses nothing beyond the prefix', () => {
    const answer = (plausibility, place) => ({
      truth: [0],
      guess: [1],
      place,
      rivals: { classes: [0], plausibilities: [plausibility] },
    });
    const right = { truth: [0], guess: [0], place: 0, rivals: { classes: [1], plausibilities: [0] } };
    const after = (answers, prefix) =>
      thresholdsAfterAudit(answers, new Map([[0, sample(range(50, 100), { place: 10 })]]), {
        prefix,
        maxLoss: 0.1,
      });
    expect(after([answer(1, 5), ...Array(8).fill(right)], 100)).toEqual([[0, 54]]);
    expect(after([answer(1, 5), answer(2, 6), answer(3, 7)], 100)).toEqual([[0, 1]]);
    expect(after([answer(1, 20)], 10)).toEqual([]);
  });
});

describe('labels are weighed to stand for the pool', () => {
  const random = seeded(0, 'weights');
  /** The model is right the more often, the wider its margin. It finds 80% of either class. */
  function image(label, margin = random()) {
    const isRight = random() < 0.6 + 0.4 * margin;
    return { label, margin, isRight, predicted: isRight ? label : 1 - label };
  }
  const predictionsOf = (images) => ({
    targets: images.map(({ predicted }) => [predicted]),
    margins: Float32Array.from(images, ({ margin }) => margin),
  });
  function weighed(labels, pool) {
    const weights = poolWeights(
      {
        targets: labels.map(({ label }) => [label]),
        leftOut: predictionsOf(labels),
        bursts: Int32Array.from(range(labels.length)),
        isChosen: labels.map(({ isChosen = false }) => isChosen),
      },
      { sample: predictionsOf(pool), size: 100 * pool.length },
    );
    return labels.map(({ label, isRight }, row) => outcome(isRight, { label, weight: weights[row] }));
  }

  test('when a strategy chose the hard ones', () => {
    const hard = range(1500).map((row) => ({ ...image(row % 2, 0.1 * random()), isChosen: true }));
    const labels = [...range(500).map((row) => image(row % 2)), ...hard];
    expect(mean(labels, ({ isRight }) => isRight)).toBeLessThan(0.7);
    const outcomes = weighed(
      labels,
      range(2000).map((row) => image(row % 2)),
    );
    expect(shareRight(outcomes)).toBeCloseTo(0.8, 1);
  });

  test('when the owner labeled as many of a rare class as of the common one', () => {
    const outcomes = weighed(
      range(1000).map((row) => image(row % 2)),
      range(2000).map((row) => image(Number(row % 25 > 0))),
    );
    const rare = outcomes.filter(({ label }) => label === 0);
    expect(sum(rare, ({ weight }) => weight) / sum(outcomes, ({ weight }) => weight)).toBeLessThan(0.12);
    expect(shareRight(withClassesEqual(outcomes))).toBeCloseTo(0.8, 1);
  });
});

test('labels stand in for a class that the test lacks, and do no better than the test allows', () => {
  const of = (label, rights) =>
    rights.map((right) => outcome(right, { truth: [label], given: [right ? label : 'hare'] }));
  const labels = [...of('fox', [1, 1]), ...of('owl', [1, 1, 1, 0])];
  function balancedWith(foxes) {
    const scored = of('fox', foxes);
    return accuraciesOf({ scored, standIns: standInsFor(scored, labels, metric), untried: [] }, metric)
      .balanced;
  }
  expect(
    [
      [1, 1],
      [1, 0],
      [0, 0],
    ].map(balancedWith),
  ).toEqual([0.875, 0.4375, 0]);
});

test('tags are scored by F1, of each image and of each tag, beside always giving the usual ones', () => {
  const scored = [
    [
      ['hat', 'shoes'],
      ['hat', 'shoes'],
    ],
    [
      ['coat', 'shoes'],
      ['hat', 'shoes'],
    ],
    [['shoes'], ['coat', 'hat', 'shoes']],
    [[], []],
  ].map(([truth, given], id) => ({ id, truth, given, weight: 1, right: f1.credit(truth, given) }));
  const grades = { scored, standIns: [], untried: [] };
  // The images score 1, 1/2, 1/2 and 1. Shoes score 1, hats 2/4 and coats 0.
  expect(accuraciesOf(grades, f1)).toMatchObject({ accuracy: 0.75, balanced: expect.closeTo(0.5) });
  // The images score 2/3, 2/3, 1 and 0, and shoes 6/7.
  expect(baselineOf(grades, f1)).toEqual({
    name: 'shoes',
    accuracy: expect.closeTo(7 / 12),
    balanced: expect.closeTo(2 / 7),
  });
  expect(confusionOf(scored).filter(({ label, predicted }) => label !== predicted)).toEqual([
    { label: 'coat', predicted: 'hat', ids: [1] },
    { label: 'nothing here', predicted: 'coat', ids: [2] },
    { label: 'nothing here', predicted: 'hat', ids: [2] },
  ]);
});

test('a small test that finds no mistake is no reason to stop', () => {
  const curve = (size) => ({
    now: withInterval(1, size),
    slope: -0.3,
    worth: 3,
    unchosen: 300,
    chosen: 0,
    awaited: 0,
    pool: 9000,
  });
  expect(enoughImages(curve(15), 'auto')).toBeGreaterThan(0);
  expect(enoughImages(curve(1500), 'auto')).toBe(0);
});
