import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IMAGE_FAULTS } from '../../src/main/domain/items/findings';
import { beyond, NOTHING, within, withGesture } from '../../src/renderer/explorer/selection';
import { allFolders, applyFilter } from '../../src/renderer/items/filter';
import { bitsOf, FAULTS, Items } from '../../src/renderer/items/items';
import { sortItems } from '../../src/renderer/items/sorting';

const items = new Items(
  {
    ids: Int32Array.of(1, 2, 3, 4, 5, 6),
    folders: [
      { path: 'a', items: 2 },
      { path: 'a/x', items: 2 },
      { path: 'ab', items: 2 },
    ],
  },
  { labels: [[1, 'cat']], pending: [], copies: [], kept: [4], excluded: [6] },
  [4, 3, 5].map((id, place) => ({ id, rank: place + 1 })),
  {
    classes: ['dog', 'cat'],
    likely: Int32Array.of(-1, 0, 0, 1, 1, 0, 0),
    confidence: Float32Array.of(NaN, 0.9, 0.8, 0.5, 0.6, 0.7, 0.99),
    groups: Int32Array.of(-1, 0, 1, 2, 3, 1, 5),
    flags: Uint16Array.of(0, 0, bitsOf('dark'), bitsOf('outliers'), 0, 0, 0),
    findings: [{ name: 'dark', flagsBelow: true }],
  },
);

test.each([
  [{ scope: 'pool' }, [2, 3, 4, 5]],
  [{ scope: 'batch' }, [3, 4]],
  [{ scope: 'excluded' }, [6]],
  [{ scope: 'all', folder: 'a' }, [1, 2, 3, 4]],
  [{ scope: 'all', class: 'cat' }, [1, 3, 4]],
  [{ scope: 'pool', flag: 'dark' }, [2]],
  [{ scope: 'pool', flag: 'none' }, [3, 4, 5]],
  [{ scope: 'ranked', rankUpTo: 1 }, [4]],
  [{ scope: 'pool', folder: 'ab', only: { ids: [2, 5, 6] } }, [5]],
])('the filter %j leaves %j', (filter, ids) => {
  expect([...applyFilter(items.catalogue.ids, items, filter, 2)]).toEqual(ids);
  expect(allFolders(items)).toEqual(['a', 'a/x', 'ab']);
});

test.each([
  ['rank', [4, 3, 5, 1, 2, 6]],
  ['unsure', [3, 4, 5, 2, 1, 6]],
  ['class', [1, 4, 3, 6, 2, 5]],
  ['groups', [2, 5, 1, 3, 4, 6]],
  ['dark', [5, 1, 2, 6, 3, 4]],
])('sorting by %s gives %j', (sort, ids) => {
  expect([...sortItems(items, sort, Float32Array.of(0, 2, 2, NaN, NaN, 1, 3))]).toEqual(ids);
});

test('whatever was selected, an action reaches only what is shown', () => {
  const gestures = fc.array(fc.tuple(fc.nat(9), fc.constantFrom('only', 'toggle', 'range', 'move')));
  fc.assert(
    fc.property(gestures, fc.shuffledSubarray(range(10), { minLength: 1 }), (made, left) => {
      const all = Int32Array.from(range(10));
      const chosen = made.reduce(
        (selection, [cell, gesture]) => withGesture(all, within(all, selection), cell, gesture),
        NOTHING,
      );
      const { ids, cursor, cell } = within(Int32Array.from(left), chosen);
      expect(ids.size).toBeGreaterThan(0);
      expect(left).toEqual(expect.arrayContaining([...ids]));
      expect(left[cell]).toBe(cursor);
    }),
  );
});

test('after a range is decided, the cursor is on the next image beyond it', () => {
  const shown = Int32Array.of(7, 8, 9, 10);
  const chosen = withGesture(shown, withGesture(shown, NOTHING, 2, 'only'), 0, 'range');
  expect([[...chosen.ids], beyond(shown, chosen).cursor]).toEqual([[7, 8, 9], 10]);
});

test('the page and the engine mean the same by a fault', () => {
  expect(FAULTS.toSorted()).toEqual(IMAGE_FAULTS.toSorted());
});
