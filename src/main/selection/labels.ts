// What the strategies share in learning from the labeled set.
import { range, sort } from 'd3-array';
import { countBy } from '../common/collections/count-by';
import { UserError } from '../common/messages/errors';
import { stackRows, type Matrix } from '../compute/matrix';
import { seeded } from '../compute/random';
import { hasOneClassEach, takeExamples, type Examples, type Targets } from '../learning/examples/examples';
import { splitByClass } from '../learning/examples/split';
import type { FitSettings, Head } from '../learning/heads/head';
import { classify, fitClassifier, marginsOf, type Classifier } from '../learning/linear/classifier';
import { scalesOf } from './scales';
import type { Labeled, Selection } from './strategy';

/** Part of the cache's keys. Raise it when the same labels would give another classifier or head. */
const VERSION = 3;

export const FEWEST_LABELS = 20;

/** Whether a head's guesses are worth having. */
export function canLearn(targets: Targets): boolean {
  return targets.length >= FEWEST_LABELS && hasTwoClasses(targets);
}

/** With two labels each. Having none counts as a class. */
export function hasTwoClasses(targets: Targets): boolean {
  const sizes = countBy(
    targets.flatMap((own) => (own.length > 0 ? own : -1)),
    Number,
  );
  return [...sizes.values()].filter((size) => size > 1).length >= 2;
}

/** For a baseline that is defined by a classifier's one answer. */
export function requireOneClassEach(labeled: Labeled, strategy: string): void {
  if (!hasOneClassEach(labeled.targets))
    throw new UserError(
      `${strategy} needs one class for each image, and some of these have several or none. Use the recommended strategy (auto).`,
    );
  requireTwoClasses(labeled, strategy);
}

export function requireTwoClasses(labeled: Labeled, strategy: string): void {
  if (hasTwoClasses(labeled.targets)) return;
  throw new UserError(
    `${strategy} needs at least two classes with two or more labeled images each. Add labels, or use the recommended strategy (auto).`,
  );
}

export async function examplesOf(labeled: Labeled): Promise<Examples> {
  return { features: await labeled.features(), targets: labeled.targets, classCount: labeled.classCount };
}

/** The features of all that is labeled, or will be. */
export async function coveredFeatures({ labeled, pending }: Selection): Promise<Matrix> {
  return stackRows(await labeled.features(), await pending.features());
}

export async function steeringHead<Fitted extends Head>(
  { labeled, seed, work }: Selection,
  centre: Float32Array,
  fit: (examples: Examples, settings: FitSettings) => Promise<Fitted>,
): Promise<Fitted> {
  work.stage('Training the model');
  return fit(await examplesOf(labeled), {
    steering: { centre, random: seeded(seed, 'teacher') },
    remember: (compute) => labeled.remember(['head', VERSION], compute),
  });
}

export function classifierOf({ labeled, work }: Selection): Promise<Classifier> {
  return labeled.remember(['classifier', VERSION], async () =>
    fitClassifier(await examplesOf(labeled), work.stage('Training a classifier')),
  );
}

/** A classifier of half of the labels, and the other half. */
export async function halvedClassifier({ labeled, seed, work }: Selection) {
  const examples = await examplesOf(labeled);
  const { train, validation } = splitByClass(labeled.targets, Infinity, seeded(seed, 'split'));
  const classifier = await fitClassifier(takeExamples(examples, train), work.stage('Training a classifier'));
  return { classifier, validation: takeExamples(examples, validation) };
}

/** Each pool item's class probabilities, by default by the labeled set's classifier. */
export async function poolProbabilities(selection: Selection, classifier?: Classifier): Promise<Matrix> {
  const { pool, work } = selection;
  const judge = classifier ?? (await classifierOf(selection));
  return classify(judge, await pool.features(), work.stage('Classifying the pool', pool.size));
}

/** From 0 for a toss-up to 1. The papers' methods go by a softmax, which cannot say that an image has several classes. */
export async function poolMargins(selection: Selection): Promise<Float32Array> {
  const { pool, labeled, learner, work } = selection;
  if (hasOneClassEach(labeled.targets)) return marginsOf(await poolProbabilities(selection));
  const head = await steeringHead(selection, (await scalesOf(selection)).centre, learner.fitHead);
  return (await head.predict(await pool.features(), work.stage('Classifying the pool', pool.size)))
    .confidences;
}

/** With β, only that many of the most uncertain items are ranked by utility. */
export async function filterByUncertainty(selection: Selection): Promise<{ kept: number[]; rest: number[] }> {
  const {
    pool,
    options: { beta = Infinity },
  } = selection;
  if (beta >= pool.size) return { kept: range(pool.size), rest: [] };
  const rest = mostUncertainFirst(await poolMargins(selection)).map(({ index }) => index);
  return { kept: rest.splice(0, beta), rest };
}

export function mostUncertainFirst(margins: Float32Array): { index: number; gain: number }[] {
  return sort(range(margins.length), (index) => margins[index]).map((index) => ({
    index,
    gain: 1 - margins[index],
  }));
}
