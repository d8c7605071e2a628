import { extent, flatGroup, greatest, group, groups, sort } from 'd3-array';
import { byName } from '../../common/messages/words';
import type { Accuracies, Evaluation } from '../../domain/results/evaluation';
import type { Measure } from '../../domain/results/forecast';
import { accuracyOf, shareRight, weightOf, withClassesEqual, type Outcome } from './accuracy';

/** What people and the model said of one image. */
export interface Graded extends Outcome {
  id: number;
  label: string;
  predicted: string;
  /** It was left out with all the labels of its class, so the model had no chance. */
  hadNoChance?: boolean;
}

/** A test sample often has no image of a rare class, which must count all the same. */
export interface Grades {
  scored: Graded[];
  /** Left-out labels of the classes that `scored` lacks. */
  standIns: Graded[];
}

/** From this many times the rarest class's images in the commonest, plain accuracy hides a class. */
const UNEVEN = 3;

/** What the model may find of a class that has one label, for the top of an interval. */
const UNTRIED_RECALL = 0.75;

/** By labels that are weighed to stand for the pool. */
export function measureFor(labels: Graded[]): Measure {
  const sizes = groups(labels, ({ label }) => label).map(([, own]) => weightOf(own));
  const [fewest = 0, most = 0] = extent(sizes);
  return most >= UNEVEN * fewest ? 'balanced' : 'accuracy';
}

/** If the test sample does worse than the labels on the classes that both have, as on another camera, the stand-ins do too. */
export function withStandIns(scored: Graded[], onLabels: Graded[]): Grades {
  const [tested, trained] = [scored, onLabels].map((own) => new Set(own.map(({ label }) => label)));
  const [onTest, expected] = [scored, onLabels].map((own) =>
    shareRight(withClassesEqual(own.filter(({ label }) => tested.has(label) && trained.has(label)))),
  );
  const kept = onTest < expected ? onTest / expected : 1;
  const standIns = onLabels.filter(({ label }) => !tested.has(label));
  return { scored, standIns: standIns.map((one) => ({ ...one, right: kept * one.right })) };
}

export function accuraciesOf(grades: Grades): Accuracies {
  const hopeful = (some: Graded[]): Graded[] =>
    some.map((one) => (one.hadNoChance ? { ...one, right: UNTRIED_RECALL } : one));
  const [{ accuracy, low }, { high }] = [
    grades,
    { scored: hopeful(grades.scored), standIns: hopeful(grades.standIns) },
  ].map((own) => accuracyOf(withClassesEqual(outcomesOf(own))));
  return { ...accuracyOf(grades.scored), balanced: accuracy, balancedLow: low, balancedHigh: high };
}

/** A class's stand-ins may be biased, so together they are worth one image. */
function outcomesOf({ scored, standIns }: Grades): (Outcome & { label: string })[] {
  const lacking = groups(standIns, ({ label }) => label);
  return [...scored, ...lacking.map(([label, own]) => ({ label, right: shareRight(own), weight: 1 }))];
}

export function scoresByClass(
  grades: Grades,
): Pick<Evaluation, 'classes' | 'confusion' | 'weakest' | 'majority'> {
  const { scored } = grades;
  const confusion = flatGroup(
    scored,
    ({ label }) => label,
    ({ predicted }) => predicted,
  )
    .map(([label, predicted, own]) => ({ label, predicted, ids: own.map(({ id }) => id) }))
    .sort((a, b) => byName(a.label, b.label) || byName(a.predicted, b.predicted));
  const [members, guessed] = [
    group(scored, ({ label }) => label),
    group(scored, ({ predicted }) => predicted),
  ];
  const classes = groups(outcomesOf(grades), ({ label }) => label)
    .map(([name, own]) => {
      const [{ accuracy: recall, low, high }, named] = [accuracyOf(own), guessed.get(name)];
      const images = members.get(name)?.length ?? 0;
      return { name, images, precision: named ? shareRight(named) : null, recall, low, high };
    })
    .sort((a, b) => byName(a.name, b.name));
  const [name, commonest] = greatest(members, ([, own]) => weightOf(own)) ?? ['', []];
  return {
    classes,
    confusion,
    weakest: sort(
      classes,
      ({ recall }) => recall,
      ({ high }) => high,
    )[0],
    majority: { name, accuracy: weightOf(commonest) / weightOf(scored), balanced: 1 / classes.length },
  };
}
