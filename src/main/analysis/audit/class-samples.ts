import { group, range, sum } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import { rowOf } from '../../compute/matrix';
import type { ClassSample } from '../../domain/results/audit';
import type { Targets } from '../../learning/examples/examples';
import type { Judgement } from '../../learning/heads/head';

/** Labeled images, and what a head that has not seen them makes of them. */
export interface JudgedLabels {
  targets: Targets;
  judgement: Judgement;
  bursts: Int32Array;
  /** For each, whether a strategy bought it. By default none. */
  isChosen?: boolean[];
}

/** Where an image with some margin would stand in the model's order. */
export type PlaceOf = (margin: number) => number;

/** By class. */
export function classSamples(
  sets: JudgedLabels[],
  classCount: number,
  placeOf: PlaceOf,
): Record<'drawn' | 'chosen', ClassSample>[] {
  const members = sets.flatMap(({ targets, judgement, bursts, isChosen }, set) =>
    targets.flatMap((own, row) =>
      own.map((label) => ({
        label,
        burst: `${set} ${bursts[row]}`,
        isChosen: isChosen?.[row],
        isMissed: !judgement.targets[row].includes(label),
        margin: judgement.margins[row],
        plausibility: rowOf(judgement.plausibilities, row)[label],
      })),
    ),
  );
  const byClass = group(members, ({ label }) => label);
  return range(classCount).map((label) => {
    const own = byClass.get(label) ?? [];
    const sizes = countBy(own, ({ burst }) => burst);
    const weightOf = ({ burst }: { burst: string }): number => 1 / (sizes.get(burst) ?? 1);
    const classSampleOf = (some: typeof own): ClassSample => ({
      size: Math.round(sum(some, weightOf)),
      misses: some
        .filter(({ isMissed }) => isMissed)
        .map((one) => ({
          plausibility: one.plausibility,
          place: placeOf(one.margin),
          weight: weightOf(one),
        })),
    });
    return {
      drawn: classSampleOf(own.filter((one) => !one.isChosen)),
      chosen: classSampleOf(own.filter((one) => one.isChosen)),
    };
  });
}
