import { extent, flatGroup, group, groups, sort, sum } from 'd3-array';
import { byName } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import type { Accuracies, ModelScore, ScoredClass } from '../../domain/results/evaluation';
import type { Measure } from '../../domain/results/forecast';
import { accuracyOf, shareRight, weightOf, withClassesEqual, worthOfCredits, type Outcome } from './accuracy';
import type { Metric } from './metric';

/** What people and the model said of one image. */
export interface Graded extends Outcome {
  id: number;
  truth: string[];
  given: string[];
}

type Compared = Omit<Graded, 'id' | 'right'>;

/** How the model did on one class in one image. */
export interface Mark extends Outcome {
  label: string;
  /** The image has the class. Otherwise the mark is for its having been given. */
  isMember: boolean;
}

/** A test sample often has no image of a rare class, which must count all the same. */
export interface Grades {
  scored: Graded[];
  /** Of left-out labels, for the classes that `scored` lacks. */
  standIns: Mark[];
  /** The classes whose labels are all left out at once, so that the model has no chance. */
  untried: string[];
}

/** From this many times the rarest class's images in the commonest, plain accuracy hides a class. */
const UNEVEN = 3;

/** What the model may find of a class that has one label, for the top of an interval. */
const UNTRIED_RECALL = 0.75;

/** The marks of one image are right and wrong together. */
function marksOn(side: 'truth' | 'given', images: Compared[]): Mark[] {
  return images.flatMap(({ truth, given, weight, group, isLeftOut }, place) =>
    (side === 'truth' ? truth : given).map((label) => ({
      label,
      weight,
      isLeftOut,
      group: group ?? `image ${place}`,
      isMember: side === 'truth',
      right: Number(truth.includes(label) && given.includes(label)),
    })),
  );
}

/** Those that the metric scores the classes by. A class that none of the images has cannot be scored. */
export function marksOf(images: Compared[], metric: Metric): Mark[] {
  const members = marksOn('truth', images);
  const present = new Set(members.map(({ label }) => label));
  return metric.ofClass(
    members,
    marksOn('given', images).filter(({ label }) => present.has(label)),
  );
}

/** By labels that are weighed to stand for the pool. */
export function measureFor(labels: Graded[]): Measure {
  const sizes = groups(marksOn('truth', labels), ({ label }) => label).map(([, own]) => weightOf(own));
  const [fewest = 0, most = 0] = extent(sizes);
  return most >= UNEVEN * fewest ? 'balanced' : 'accuracy';
}

/** If the test sample does worse than the labels on the classes that both have, as on another camera, the stand-ins do too. */
export function standInsFor(scored: Graded[], onLabels: Graded[], metric: Metric): Mark[] {
  const both = [scored, onLabels].map((own) => marksOf(own, metric));
  const [tested, trained] = both.map((own) => new Set(own.map(({ label }) => label)));
  const [onTest, expected] = both.map((own) =>
    shareRight(withClassesEqual(own.filter(({ label }) => tested.has(label) && trained.has(label)))),
  );
  const kept = onTest < expected ? onTest / expected : 1;
  return both[1].flatMap((mark) => (tested.has(mark.label) ? [] : { ...mark, right: kept * mark.right }));
}

export function accuraciesOf({ scored, standIns, untried }: Grades, metric: Metric): Accuracies {
  const [marks, hadNoChance] = [marksOf(scored, metric), new Set(untried)];
  const hopeful = (some: Mark[]): Mark[] =>
    some.map((one) =>
      one.isLeftOut && hadNoChance.has(one.label) ? { ...one, right: UNTRIED_RECALL } : one,
    );
  const [{ accuracy, low }, { high }] = [
    [...marks, ...asOneEach(standIns)],
    [...hopeful(marks), ...asOneEach(hopeful(standIns))],
  ].map((own) => accuracyOf(withClassesEqual(own)));
  return {
    ...accuracyOf(scored, { worth: worthOfCredits(scored) }),
    balanced: accuracy,
    balancedLow: low,
    balancedHigh: high,
  };
}

/** A class's stand-ins may be biased, so together they are worth one image. */
function asOneEach(standIns: Mark[]): Mark[] {
  const lacking = groups(standIns, ({ label }) => label);
  return lacking.map(([label, own]) => ({ label, isMember: true, right: shareRight(own), weight: 1 }));
}

export function scoresByClass({ scored, standIns }: Grades): ScoredClass[] {
  const [members, named] = [marksOn('truth', scored), group(marksOn('given', scored), ({ label }) => label)];
  const lacking = asOneEach(standIns.filter(({ isMember }) => isMember));
  return groups([...members, ...lacking], ({ label }) => label)
    .map(([name, own]) => {
      const [{ accuracy: recall, low, high }, given] = [accuracyOf(own), named.get(name)];
      const images = lacking.includes(own[0]) ? 0 : own.length;
      return { name, images, precision: given ? shareRight(given) : null, recall, low, high };
    })
    .sort((a, b) => byName(a.name, b.name));
}

/** One class is taken for another only where that is all that is wrong with a label. */
export function confusionOf(scored: Graded[]): ModelScore['confusion'] {
  const cells = scored.flatMap(({ id, truth, given }) => {
    const missed = truth.filter((name) => !given.includes(name));
    const added = given.filter((name) => !truth.includes(name));
    const isSwap = missed.length === 1 && added.length === 1;
    const instead = isSwap ? added[0] : NOTHING_HERE;
    return [
      ...truth.map((label) => ({ id, label, predicted: missed.includes(label) ? instead : label })),
      ...(isSwap ? [] : added).map((predicted) => ({ id, label: NOTHING_HERE, predicted })),
    ];
  });
  return flatGroup(
    cells,
    ({ label }) => label,
    ({ predicted }) => predicted,
  )
    .map(([label, predicted, own]) => ({ label, predicted, ids: own.map(({ id }) => id) }))
    .sort((a, b) => byName(a.label, b.label) || byName(a.predicted, b.predicted));
}

/** What it would score to give every image the classes that most have, or else the commonest one. */
export function baselineOf({ scored, standIns }: Grades, metric: Metric): ModelScore['majority'] {
  const commonestFirst = sort(
    groups(marksOn('truth', scored), ({ label }) => label),
    ([, own]) => -weightOf(own),
  );
  const half = weightOf(scored) / 2;
  const given = commonestFirst.flatMap(([name, own], place) =>
    place === 0 || weightOf(own) > half ? name : [],
  );
  const guessed = scored.map((one) => ({ ...one, given, right: metric.credit(one.truth, given) }));
  const marks = [...marksOf(guessed, metric), ...standIns.map((mark) => ({ ...mark, right: 0 }))];
  const classes = groups(marks, ({ label }) => label);
  return {
    name: given.join(', ') || NOTHING_HERE,
    accuracy: shareRight(guessed),
    balanced: sum(classes, ([, own]) => shareRight(own)) / classes.length,
  };
}
