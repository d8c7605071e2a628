import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonical, describeLabel } from '../../src/main/domain/labels/label';
import { hashOf } from '../../src/main/store/label-values';
import { TASKS } from '../../src/tasks';

const name = fc.constantFrom('fox', 'owl', 'a; b');
const share = fc.integer({ min: 1, max: 320 }).map((pixels) => pixels / 640);
const box = fc.record({ x: share, y: share, width: share, height: share });
const boxed = fc.record({ class: name, box });
const outlined = boxed.map((object) => {
  const { x, y, width, height } = object.box;
  return { ...object, outline: [[x, y, x + width, y, x, y + height]] };
});
const anyLabel = fc.record({
  tags: fc.array(name, { maxLength: 3 }),
  objects: fc.array(fc.oneof(boxed, outlined), { maxLength: 3 }),
});
const forAll = (check, labels = anyLabel) => fc.assert(fc.property(labels, labels, check), { seed: 1 });

test('labels have one hash whatever their order, repeated tags or scores, and others have another', () =>
  forAll((label) => {
    const objects = label.objects.toReversed().map((object) => ({ score: 0.5, ...object }));
    expect(hashOf({ tags: [...label.tags.toReversed(), ...label.tags], objects })).toBe(hashOf(label));
    expect(hashOf({ ...label, tags: [...label.tags, 'heron'] })).not.toBe(hashOf(label));
    expect(canonical(canonical(label))).toEqual(canonical(label));
  }));

test('a label is described by what it holds', () => {
  const objects = ['fox', 'owl', 'owl'].map((one) => ({
    class: one,
    box: { x: 0, y: 0, width: 1, height: 1 },
  }));
  const labels = [{ tags: ['coat', 'hat'] }, { objects }, {}].map((own) => ({
    tags: [],
    objects: [],
    ...own,
  }));
  expect(labels.map(describeLabel)).toEqual(['coat; hat', 'owl × 2, fox', 'nothing here']);
});

describe.each(Object.values(TASKS))('under $name', (task) => {
  test('narrowing says so just when it loses something, and a narrowed label loses nothing', () =>
    forAll((label) => {
      const votes = task.narrow(label);
      const isWhole = votes.length === 1 && hashOf(votes[0]) === hashOf(label);
      expect(task.lossOf(label) === undefined).toBe(isWhole);
      for (const vote of votes) expect(task.narrow(vote)).toEqual([vote]);
    }));

  test('a label agrees with itself, and two votes for it outweigh one for another', () => {
    const votes = anyLabel.map((label) => task.narrow(label)[0]).filter(Boolean);
    forAll((one, other) => {
      expect(task.agreement(one, one)).toBe(1);
      expect(task.agreement(task.merge([other, one, one]).label, one)).toBe(1);
    }, votes);
  });
});
