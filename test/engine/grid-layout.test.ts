import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GridLayout } from '../../src/renderer/grid/grid-layout';

const grids = fc.tuple(
  fc.integer({ min: 1, max: 1500 }),
  fc.integer({ min: 1, max: 60 }),
  fc.option(fc.integer({ min: 1, max: 60 }), { nil: undefined }),
);

test('the rows hold every cell once, in order, and keys never leave the grid', () => {
  fc.assert(
    fc.property(grids, ([width, count, dividerAt]) => {
      const layout = new GridLayout(width, count, dividerAt);
      const rows = range(layout.rowCount).map((row) => range(...layout.cellsOf(row)));
      expect(rows.flat()).toEqual(range(count));
      expect(rows.slice(0, layout.dividerRow).flat()).toHaveLength(Math.min(dividerAt ?? count, count));
      for (const cell of range(count)) {
        expect(rows[layout.rowOf(cell)]).toContain(cell);
        for (const key of ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown'])
          expect(range(count)).toContain(layout.step(cell, key, 3));
      }
    }),
  );
});

test('the arrows keep their column across the divider', () => {
  const layout = new GridLayout(470, 20, 6);
  expect(layout.columns).toBe(4);
  expect([
    layout.step(5, 'ArrowDown', 1),
    layout.step(7, 'ArrowUp', 1),
    layout.step(9, 'ArrowUp', 1),
  ]).toEqual([7, 5, 5]);
});
