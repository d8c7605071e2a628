import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { boxFaults } from '../../src/tasks/boxes/learning/detector/faults';

const square = (name, x, side, score) => ({
  class: name,
  box: { x, y: 0.1, width: side, height: side },
  score,
});
const trial = (objects, found) => ({ truth: { tags: [], objects }, found: { objects: found } });
const FOX = square('fox', 0.1, 0.4, 0.9);

test.each([
  [[], [FOX]],
  [[], [{ ...square('fox', 0, 0.9), crowd: true }]],
  [['missingObjects'], []],
  [['wrongClasses'], [square('owl', 0.1, 0.4)]],
  [['looseObjects'], [square('fox', 0.3, 0.4)]],
])('a sure box finds the faults %j', (kinds, objects) => {
  expect(boxFaults([trial(objects, [FOX])])[0].map(({ kind }) => kind)).toEqual(kinds);
});

test('a box is believed as often as those of its size and score are right, whatever that score', () => {
  const [large, speck] = [square('fox', 0.1, 0.4, 0.1), square('fox', 0.7, 0.02, 0.9)];
  const sound = range(30).map(() => trial([large], [large, speck]));
  const faults = boxFaults([...sound, trial([], [large, speck])]);
  expect(faults.flat()).toMatchObject([{ kind: 'missingObjects', box: large.box }]);
  expect(faults.at(-1)[0].sureness).toBeGreaterThan(0.8);
});
