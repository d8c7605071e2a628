import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { fromRows, rowOf, stackRows, takeRows } from '../../src/main/compute/matrix';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { fashionSelection } from '../support/fashion-selection';
import { clouds } from '../support/numbers';
import { itemsOf, pick, selectionOf } from '../support/selections';

const stripes = (number) =>
  range(784).map(
    (pixel) => (1 + Math.sin((pixel % 28) * Math.cos(number) + (pixel / 28) * Math.sin(number))) / 2,
  );

test('a batch has enough of what is unlike every label to find out, and not its share of the pool', async () => {
  const notes = [];
  const selection = await fashionSelection({ pool: 240, labeled: 300, note: (note) => notes.push(note) });
  const pool = itemsOf(stackRows(fromRows(range(360).map(stripes)), await selection.pool.features()));
  const order = await pick('auto', selection, { pool, budget: { items: 600 } });
  const junk = sum(order.slice(0, 100), (row) => Number(row < 360));
  expect([junk >= 3, junk <= 25]).toEqual([true, true]);
  expect(new Set(order).size).toBe(600);
  expect(notes).toContainEqual(expect.objectContaining({ remedy: 'reviewUnfamiliar' }));
});

test('many classes that the labels lack are not taken for junk', async () => {
  const [known, pool] = [clouds(300, 32, 30, 0), clouds(600, 32, 30, 1)];
  // Twice as far apart as usual, so that each class stands alone.
  const apart = ({ features, targets }, centres) =>
    fromRows(
      targets.map(([label], row) =>
        rowOf(features, row).map((value, i) => value + 0.6 * rowOf(centres, label)[i]),
      ),
    );
  const centres = takeRows(clouds(30, 32, 30, 2).features, range(30));
  const seen = range(300).filter((row) => row % 30 < 20);
  const labeled = { ...takeExamples({ ...known, features: apart(known, centres) }, seen), classCount: 20 };
  const batch = await pick('auto', selectionOf(apart(pool, centres), labeled), { budget: { items: 100 } });
  expect(sum(batch, (row) => Number(row % 30 >= 20))).toBeGreaterThan(40);
});
