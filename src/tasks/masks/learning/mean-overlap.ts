import { rollup, sum } from 'd3-array';
import { unionOf } from '../../../main/domain/labels/coverings';
import type { Label } from '../../../main/domain/labels/label';
import { BACKGROUND } from '../../../main/domain/labels/mask';
import { combined, type Edges } from '../../../main/domain/labels/run-lengths';
import type { ObjectHead } from '../../../main/learning/patches/object-head';
import { byClass, gridOf, overlapsOf } from '../overlaps';

/** Both sides' pixels by class, with their backgrounds, and without the pixels that nobody has labeled. */
export function comparable(truth: Label, found: Label, isBareBackground: boolean) {
  const size = gridOf(truth);
  const [labeled, given] = [truth, found].map((label) => byClass(label, size));
  const whole: Edges = [0, size[0] * size[1]];
  const bareIn = (classes: Map<string, Edges>): Edges =>
    combined(whole, 'difference', unionOf([...classes.values()]));
  const bare = bareIn(labeled);
  given.set(BACKGROUND, bareIn(given));
  if (isBareBackground) labeled.set(BACKGROUND, bare);
  else for (const [name, edges] of given) given.set(name, combined(edges, 'difference', bare));
  return { size, labeled, given };
}

/** Each class's intersection over union, over the pixels of all the images together. */
export function overlapScorer(isBareBackground: (label: Label) => boolean): ObjectHead['scorer'] {
  return (images) => {
    const overlaps = images.flatMap(({ truth, found: { objects }, pixels }, image) => {
      const { size, labeled, given } = comparable(truth, { tags: [], objects }, isBareBackground(truth));
      return overlapsOf(labeled, given).map((one) => ({
        ...one,
        image,
        scale: pixels / (size[0] * size[1]),
      }));
    });
    return (weights) =>
      rollup(
        overlaps.filter(({ image }) => weights[image] > 0),
        (own) =>
          sum(own, ({ shared, image, scale }) => weights[image] * scale * shared) /
          sum(own, ({ either, image, scale }) => weights[image] * scale * either),
        ({ name }) => name,
      );
  };
}
