import { flatGroup, group, groups, mean, sum } from 'd3-array';
import jStat from 'jstat';
import { byName } from '../../common/words';
import { STANDARD_ERRORS, withInterval, type Evaluation } from '../../domain/evaluation';
import type { Estimate } from '../../domain/forecast';

/** What people and the model said of one image. */
export interface Graded {
  id: number;
  label: string;
  predicted: string;
  /** The held-out group that it was drawn from. */
  group?: string;
}

type Scored = Pick<Graded, 'label' | 'predicted' | 'group'>;

const isRight = ({ label, predicted }: Scored): number => Number(label === predicted);

export function accuracyOf(scored: Scored[]): Estimate {
  const accuracy = mean(scored, isRight) ?? 0;
  const isGrouped = scored.some(({ group }) => group !== undefined);
  return withInterval(accuracy, isGrouped ? effectiveSize(scored, accuracy) : scored.length);
}

/**
 * The images of one camera are right and wrong together, so they are worth fewer independent ones. This is from the
 * spread between the groups, and is smaller still for there being few of them (Korn, Graubard 1998).
 */
function effectiveSize(scored: Scored[], accuracy: number): number {
  const clusters = groups(scored, ({ group }, place) => group ?? place).map(([, own]) => own);
  if (clusters.length < 2) return 1;
  // Each group is left out in turn, which stays honest when their sizes differ.
  const right = accuracy * scored.length;
  const without = clusters.map((own) => (right - sum(own, isRight)) / (scored.length - own.length));
  const variance = (1 - 1 / clusters.length) * sum(without, (other) => (other - accuracy) ** 2);
  const size = variance > 0 ? Math.min(scored.length, (accuracy * (1 - accuracy)) / variance) : scored.length;
  return size * (STANDARD_ERRORS / jStat.studentt.inv(0.975, clusters.length - 1)) ** 2;
}

/** `trained` are the model's classes. The scored images may lack some, and have others. */
export function scoresByClass(
  scored: Graded[],
  trained: string[],
): Pick<Evaluation, 'balancedAccuracy' | 'classes' | 'confusion'> {
  const confusion = flatGroup(
    scored,
    ({ label }) => label,
    ({ predicted }) => predicted,
  )
    .map(([label, predicted, own]) => ({ label, predicted, ids: own.map(({ id }) => id) }))
    .sort((a, b) => byName(a.label, b.label) || byName(a.predicted, b.predicted));
  const [rows, columns] = [
    group(confusion, ({ label }) => label),
    group(confusion, ({ predicted }) => predicted),
  ];
  const imagesIn = (cells: typeof confusion = []): number => sum(cells, ({ ids }) => ids.length);
  const classes = [...new Set([...trained, ...rows.keys()])].sort(byName).map((name) => {
    const right = imagesIn(rows.get(name)?.filter(({ predicted }) => predicted === name));
    const [images, guessed] = [imagesIn(rows.get(name)), imagesIn(columns.get(name))];
    return {
      name,
      images,
      precision: guessed > 0 ? right / guessed : null,
      recall: images > 0 ? right / images : null,
    };
  });
  return { balancedAccuracy: mean(classes, ({ recall }) => recall) ?? 0, classes, confusion };
}
