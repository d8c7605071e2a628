// What the strategies share in learning from the labeled set.
import { range, sort } from 'd3-array';
import { UserError } from '../common/messages/errors';
import { stackRows, type Matrix } from '../compute/matrix';
import { rowsByClass, type Examples } from '../learning/examples/examples';
import { classify, fitClassifier, marginsOf, type Classifier } from '../learning/linear/classifier';
import type { Labeled, Selection } from './strategy';

/** Part of the cache's keys. Raise it when the same labels would give another classifier. */
const VERSION = 1;

export const FEWEST_LABELS = 20;

/** Whether a classifier's guesses are worth having. */
export function canTeach(labeled: Pick<Labeled, 'classes'>): boolean {
  return labeled.classes.length >= FEWEST_LABELS && hasTwoClasses(labeled);
}

export function hasTwoClasses({ classes }: Pick<Labeled, 'classes'>): boolean {
  return rowsByClass(classes).filter((rows) => rows.length > 1).length >= 2;
}

/** For a baseline that is defined by a classifier's one answer. */
export function requireOneClassEach(labeled: Labeled, strategy: string): void {
  if (labeled.members)
    throw new UserError(
      `${strategy} needs one class for each image, so it cannot choose for tags or boxes. Use the recommended strategy (auto).`,
    );
  requireTwoClasses(labeled, strategy);
}

export function requireTwoClasses(labeled: Labeled, strategy: string): void {
  if (hasTwoClasses(labeled)) return;
  throw new UserError(
    `${strategy} needs at least two classes with two or more labeled images each. Add labels, or use the recommended strategy (auto).`,
  );
}

export async function examplesOf(labeled: Labeled): Promise<Examples> {
  return { features: await labeled.features(), classes: labeled.classes, classCount: labeled.classCount };
}

/** The features of all that is labeled, or will be. */
export async function coveredFeatures({ labeled, pending }: Selection): Promise<Matrix> {
  return stackRows(await labeled.features(), await pending.features());
}

export function classifierOf({ labeled, work }: Selection): Promise<Classifier> {
  return labeled.remember(['classifier', VERSION], async () =>
    fitClassifier(await examplesOf(labeled), work.stage('Training a classifier')),
  );
}

/** Each pool item's class probabilities, by default by the labeled set's classifier. */
export async function poolProbabilities(selection: Selection, classifier?: Classifier): Promise<Matrix> {
  const { pool, work } = selection;
  const judge = classifier ?? (await classifierOf(selection));
  return classify(judge, await pool.features(), work.stage('Classifying the pool', pool.size));
}

/** With β, only that many of the most uncertain items are ranked by utility. */
export async function filterByUncertainty(selection: Selection): Promise<{ kept: number[]; rest: number[] }> {
  const {
    pool,
    options: { beta = Infinity },
  } = selection;
  if (beta >= pool.size) return { kept: range(pool.size), rest: [] };
  const rest = mostUncertainFirst(await poolProbabilities(selection)).map(({ index }) => index);
  return { kept: rest.splice(0, beta), rest };
}

export function mostUncertainFirst(probabilities: Matrix): { index: number; gain: number }[] {
  const margins = marginsOf(probabilities);
  return sort(range(margins.length), (index) => margins[index]).map((index) => ({
    index,
    gain: 1 - margins[index],
  }));
}
