import Big from 'big.js';
import { max, min, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moneyFor, unitsFor } from '../../src/main/domain/prices/pricing';
import { amountsIn } from '../../src/main/domain/values/amounts';
import { numberIn } from '../../src/main/domain/values/numbers';
import { Tally } from '../../src/main/selection/cost/costs';
import { effortCosts, workOrder } from '../../src/main/selection/cost/effort';
import { packKnapsack } from '../../src/main/selection/coverage/knapsack';
import { diminishingPoint } from '../../src/renderer/select/diminishing-returns';

const positions = (most) =>
  fc.array(
    fc.tuple(fc.nat(12), fc.nat(12)).map((point) => Float32Array.from(point, (value) => value / 10)),
    { minLength: 1, maxLength: most },
  );
const effortOf = (points) => effortCosts({ baseSeconds: 1, extraSeconds: 4 }, points);
const totalOf = (costs, items) => items.reduce((tally, item) => tally.with(item), new Tally(costs)).total;
/** By the definition: each item costs its own, and the switch from the most similar earlier one. */
const costInOrder = ({ own, switching }, order) =>
  sum(
    order,
    (item, place) => own(item) + (min(order.slice(0, place), (other) => switching.between(item, other)) ?? 0),
  );
const orders = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) =>
        orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
      );

test("the tree's cost is that of the best of all orders", () => {
  fc.assert(
    fc.property(positions(6), (points) => {
      const [costs, items] = [effortOf(points), range(points.length)];
      expect(totalOf(costs, items)).toBe(min(orders(items), (order) => costInOrder(costs, order)));
    }),
  );
});

test("the work order costs just the tree's cost", async () => {
  await fc.assert(
    fc.asyncProperty(positions(60), async (points) => {
      const [costs, items] = [effortOf(points), range(points.length)];
      const order = await workOrder(points.length, costs);
      expect(order.toSorted((a, b) => a - b)).toEqual(items);
      expect(costInOrder(costs, order)).toBe(totalOf(costs, items));
    }),
  );
});

const additive = (values, utility = 0) => ({
  utility,
  gainOf: (item) => values[item],
  add(item) {
    this.utility += values[item];
  },
  copy() {
    return additive(values, this.utility);
  },
});

test('the knapsack programme is optimal for additive utility and cost', async () => {
  const goods = fc.array(fc.record({ value: fc.nat(50), cents: fc.nat(30) }), { minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(goods, fc.nat(1_000_000), async (items, limit) => {
      const costs = { own: (item) => 10_000 * items[item].cents };
      const valueOf = (set) => sum(set, (item) => items[item].value);
      const subsets = range(2 ** items.length).map((bits) =>
        range(items.length).filter((item) => bits & (1 << item)),
      );
      const packed = await packKnapsack({
        itemCount: items.length,
        empty: additive(items.map(({ value }) => value)),
        costs,
        limit,
      });
      expect(totalOf(costs, packed)).toBeLessThanOrEqual(limit);
      expect(valueOf(packed)).toBe(
        max(
          subsets.filter((set) => totalOf(costs, set) <= limit),
          valueOf,
        ),
      );
    }),
  );
});

test('under the effort model too, a packing never passes its limit', async () => {
  await fc.assert(
    fc.asyncProperty(positions(10), fc.integer({ min: 1000, max: 30_000 }), async (points, limit) => {
      const costs = effortOf(points);
      const packed = await packKnapsack({
        itemCount: points.length,
        empty: additive(points.map(() => 1)),
        costs,
        limit,
      });
      expect(packed.length).toBeGreaterThan(0);
      expect(totalOf(costs, packed)).toBeLessThanOrEqual(limit);
    }),
  );
});

test('a budget buys every unit that it can pay for exactly, and no more', () => {
  const amount = fc
    .tuple(fc.integer({ min: 1, max: 99_999 }), fc.nat(6))
    .map(([digits, places]) => new Big(digits).div(10 ** places).toFixed());
  const pricing = fc.oneof(
    fc.record({ kind: fc.constant('flat'), price: amount }),
    fc.record({ kind: fc.constant('table') }),
    fc.record({ kind: fc.constant('hourly'), rate: amount.filter((rate) => Number(rate) > 0.01) }),
  );
  fc.assert(
    fc.property(pricing, amount, (prices, money) => {
      const units = unitsFor(prices, money);
      expect(new Big(moneyFor(prices, units)).lte(money)).toBe(true);
      expect(new Big(moneyFor(prices, units + 1)).gt(money)).toBe(true);
    }),
    { numRuns: 500 },
  );
  // In floating point, 0.3 / 0.1 is under 3.
  expect(unitsFor({ kind: 'flat', price: '0.1' }, '0.3')).toBe(3);
});

const read = (texts) => amountsIn(texts, (place) => `Row ${place + 1}`).map(String);

test.each([
  [
    ['0.07', '.5', '12', '1.250'],
    ['0.07', '0.5', '12', '1.25'],
  ],
  [
    ['0,07', '1,250', '1.200,50 €'],
    ['0.07', '1.25', '1200.5'],
  ],
  [
    ['$1,200', '$ 0.035'],
    ['1200', '0.035'],
  ],
  [
    ['0,035 EUR', '1 200'],
    ['0.035', '1200'],
  ],
  [
    ['5E-02', '1.25E+00', '0.07000000000000001'],
    ['0.05', '1.25', '0.07'],
  ],
])('amounts %j are %j', (texts, expected) => expect(read(texts)).toEqual(expected));

test.each([
  [['1,250'], 'Row 1 is "1,250", whose comma could mark decimals or thousands'],
  [['0.5', '0,5'], 'Row 2 is "0,5", but an earlier one has the other decimal mark'],
  [['$1', '2 €'], 'Row 2 is "2 €", but an earlier one is in $'],
  [['-1'], 'not an amount'],
  [['free'], 'not an amount'],
  [['0.0000001'], 'more than 6 decimals'],
  [['1000000000'], 'a billion or more'],
])('amounts %j are refused', (texts, message) => expect(() => read(texts)).toThrow(message));

test.each([
  ['0,125', 0.125],
  ['1,250', 1.25],
  [' 1.200,5 ', 1200.5],
  ['1,200.5', 1200.5],
  ['−１,５E-1', -0.15],
  ['', NaN],
  ['1,2,3', NaN],
  ['n/a', NaN],
])('the measurement %j is %d', (text, number) => expect(numberIn(text)).toBe(number));

test('spending stops helping where a curve flattens, and never on a straight one', () => {
  const curve = (utilityAt) => range(500).map((spent) => ({ spent, utility: utilityAt(spent) }));
  expect(diminishingPoint(curve((spent) => spent))).toBeUndefined();
  // The next 38 picks gain 12, which is under a third of the pace before.
  expect(diminishingPoint(curve((spent) => Math.min(spent, 200)))).toBe(188);
});
