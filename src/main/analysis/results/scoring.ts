import { flatGroup, group, mean, sum } from 'd3-array';
import { byName } from '../../common/words';
import type { Evaluation } from '../../domain/evaluation';
import type { Estimate } from '../../domain/forecast';

/** What people and the model said of one image. */
export interface Graded {
  id: number;
  label: string;
  predicted: string;
}

/** Of a 95% interval. */
const STANDARD_ERRORS = 1.96;

/** With Wilson's interval, which stays honest near 100%. */
export function accuracyOf(scored: Pick<Graded, 'label' | 'predicted'>[]): Estimate {
  const accuracy = mean(scored, ({ label, predicted }) => Number(label === predicted)) ?? 0;
  const pull = STANDARD_ERRORS ** 2 / scored.length;
  const centre = (accuracy + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * accuracy * (1 - accuracy) + pull ** 2 / 4) / (1 + pull);
  return { accuracy, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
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
