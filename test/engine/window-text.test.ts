import { expect, test } from 'vitest';
import { classesFor } from '../../src/renderer/editors/offered-classes';
import { readMoney, readNumber } from '../../src/renderer/fields/typed-input';
import { Items } from '../../src/renderer/items/items';
import { describeResults } from '../../src/renderer/results/describe-results';

test('typed figures are taken as they are meant, or refused', () => {
  const images = (text) => readNumber(text, { min: 1, max: 5000 });
  expect(['1,000', '1 000', '1000'].map(images)).toEqual([1000, 1000, 1000]);
  for (const text of ['2.5', '2,5', '1.000']) expect(() => images(text)).toThrow('whole number');
  for (const text of ['0', '-3', '6000', '1e3', 'ten', '.']) expect(() => images(text)).toThrow();
  expect(['0,5', '.5', '5 %'].map((text) => readNumber(text, { min: 0, decimals: 2 }))).toEqual([
    0.5, 0.5, 5,
  ]);
  expect(['1000', '$1,000.00', '0,07 €'].map((text) => readMoney(text, {}))).toEqual([
    '1000',
    '1000',
    '0.07',
  ]);
  expect(() => readMoney('1,000', {})).toThrow('could mark decimals or thousands');
  expect(() => readMoney('0', {})).toThrow('more than zero');
  expect(readMoney('0', { mayBeZero: true })).toBe('0');
});

test.each([
  ['board', true, ['board', 'cardboard']],
  ['card', true, ['card', 'cardboard']],
  ['card', false, ['cardboard']],
  ['CAT', true, ['cat', 'caterpillar']],
])(
  'for the typed class %s, where to add one is %s, Enter gives the first of %j',
  (typed, mayAdd, offered) => {
    const classes = ['caterpillar', 'cardboard', 'cat'].map((name) => ({ name, aliases: [] }));
    expect(classesFor(typed, classes, mayAdd)).toEqual(offered);
  },
);

test('an image that is excluded or labeled has no place in a batch that is out of date', () => {
  const marks = {
    labels: [
      [2, 'a'],
      [3, 'a'],
    ],
    classes: [],
    modelLabels: [],
    pending: [],
    copies: [],
    kept: [],
    excluded: [1],
  };
  const picks = ['train', 'train', 'check', 'train'].map((role, place) => ({
    id: place + 1,
    rank: place + 1,
    role,
  }));
  const items = new Items({ ids: Int32Array.of(1, 2, 3, 4), folders: [] }, marks, picks, null);
  expect([1, 2, 3, 4].map((id) => items.rankOf(id))).toEqual([Infinity, Infinity, 3, 4]);
});

test('the results say how rough their test is, unless the change is beyond that', () => {
  const from = (accuracy) =>
    describeResults({
      metric: 'F1',
      unit: 'tags',
      score: 0.875,
      accuracy: 0.875,
      low: 0.74,
      high: 0.94,
      scored: 40,
      milestones: [
        { batch: null, accuracy, low: accuracy - 0.1, high: accuracy + 0.1 },
        { batch: 1, bought: 200, spent: '10' },
      ],
    });
  expect(from(0.875)).toMatch(/that was 87.5%\. Scored on 40 images, .* up to 14 points\.$/);
  expect(from(0.6)).toMatch(/right on 87.5% of tags\. Before you bought 200 for 10.00, that was 60.0%\.$/);
});
