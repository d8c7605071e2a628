import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlapOf, SAME_OBJECT } from '../../src/main/domain/labels/box';
import { matchFinder } from '../../src/tasks/boxes/matches';

// On a coarse grid, many overlap by just a half.
const share = fc.integer({ min: 0, max: 6 }).map((tenths) => tenths / 10);
const object = fc.record({
  class: fc.constantFrom('fox', 'owl'),
  box: fc.record({ x: share, y: share, width: share, height: share }),
});

test('the index finds the boxes that comparing all of them would', () =>
  fc.assert(
    fc.property(fc.array(object, { maxLength: 300, size: 'max' }), object, (objects, one) => {
      const isSame = (other) => other.class === one.class && overlapOf(one.box, other.box) >= SAME_OBJECT;
      expect(matchFinder(objects)(one).map(({ place }) => place)).toEqual(
        objects.flatMap((other, place) => (isSame(other) ? place : [])),
      );
    }),
    { seed: 1 },
  ));
