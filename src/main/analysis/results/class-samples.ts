import { group, range, sum } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import { rowOf } from '../../compute/matrix';
import type { ClassSample } from '../../domain/results/audit';
import type { Examples } from '../../learning/examples/examples';
import type { Judgement } from '../../learning/heads/plausibility';
import type { Study } from './study';

export interface KnownLabels {
  examples: Examples;
  study: Study;
  /** For each example, whether a strategy bought it. */
  isChosen: boolean[];
  /** The test images of the model's classes. */
  test: Examples & { bursts: Int32Array };
}

/**
 * By class: the training labels as they are when left out, and the test sample. `placeOf` says where an image with some
 * margin would stand in the model's order.
 */
export function classSamples(
  { examples, study, isChosen, test }: KnownLabels,
  tested: Judgement,
  placeOf: (margin: number) => number,
): Record<'drawn' | 'chosen', ClassSample>[] {
  const labels = [
    ...study.distinct.map((row, place) => ({
      label: examples.classes[row],
      burst: `trained ${study.bursts[place]}`,
      isChosen: isChosen[row],
      margin: study.misses.margins[place],
      plausibility: study.misses.plausibilities[place],
    })),
    ...Array.from(test.classes, (label, row) => ({
      label,
      burst: `tested ${test.bursts[row]}`,
      isChosen: false,
      margin: tested.margins[row],
      plausibility: tested.classes[row] === label ? Infinity : rowOf(tested.plausibilities, row)[label],
    })),
  ];
  const byClass = group(labels, ({ label }) => label);
  return range(examples.classCount).map((label) => {
    const own = byClass.get(label) ?? [];
    const sizes = countBy(own, ({ burst }) => burst);
    const weightOf = ({ burst }: { burst: string }): number => 1 / (sizes.get(burst) ?? 1);
    const sampleOf = (some: typeof own): ClassSample => ({
      size: Math.round(sum(some, weightOf)),
      misses: some
        .filter(({ plausibility }) => plausibility < Infinity)
        .map((one) => ({
          plausibility: one.plausibility,
          place: placeOf(one.margin),
          weight: weightOf(one),
        })),
    });
    return {
      drawn: sampleOf(own.filter((one) => !one.isChosen)),
      chosen: sampleOf(own.filter((one) => one.isChosen)),
    };
  });
}
