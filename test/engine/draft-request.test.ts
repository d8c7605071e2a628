import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { describeBatch } from '../../src/renderer/select/describe-batch';
import { requestOf } from '../../src/renderer/select/draft-request';

const settings = { strategy: 'auto', testSample: 20, checks: 0 };
const draft = { state: 'draft', budget: 100, asked: 100, pricing: { kind: 'flat', price: '0.5' }, settings };
const saved = (latest, pool = 500) => ({
  latest,
  pool,
  running: range(1, 301),
});

test.each([
  [{ budget: 200 }, 20],
  [{ budget: 40 }, 20],
  [{ budget: 20 }, 4],
  [{ money: '10' }, 4],
  [{ budget: 2 }, 1],
])('a test sample of 20 in 100 is, under the budget %j, one of %i', (limit, testSample) => {
  expect(requestOf(saved(draft), { limit }).request).toMatchObject({ testSample });
  expect(requestOf(saved(draft), { limit, testSample: 7 }).request).toMatchObject({ testSample: 7 });
});

test('a draft that has fallen short keeps the budget that was set', () => {
  const { request, size } = requestOf(saved({ ...draft, budget: 80 }, 80), {});
  expect([request.limit, size]).toEqual([{ budget: 100 }, 80]);
});

test.each([
  [0.01, -0.5, /^These 100 should raise accuracy by about \d+ points, from 80 to \d+%\.$/],
  [0.15, -0.2, /from 80 to \d+%\. That is within the noise, so you may see no gain\.$/],
  [0.05, -0.001, /^These 100 would add less than a point to accuracy, which is 80% without them\.$/],
])('the headline, with an interval of ±%f and a slope of %f', (reach, slope, sentence) => {
  const now = { accuracy: 0.8, low: 0.8 - reach, high: 0.8 + reach };
  const curve = { metric: 'accuracy', now, slope, worth: 2, unchosen: 50, chosen: 0, awaited: 0, pool: 5000 };
  expect(describeBatch({ draft, request: settings, budget: 100 }, curve)).toMatch(sentence);
});
