import { mean, range, sum } from 'd3-array';
import { countBy } from '../../common/count-by';
import type { Work } from '../../common/work';
import type { Matrix } from '../../compute/matrix';
import { permutation, seeded } from '../../compute/random';
import type { LearningCurve } from '../../domain/forecast';
import { takeExamples, type Examples } from '../../learning/examples';
import { likeliestClasses } from '../../learning/kernel-classifier';
import { fitFully, predictClasses } from '../../learning/predictor';
import type { Study } from './study';

export interface CurveInputs {
  examples: Examples;
  study: Study;
  /** The features of a uniform sample of the images that people have not labeled, and how many there are in all. */
  unlabeled: { sample: Matrix; size: number };
  /** How the model did on the test sample. */
  test: { size: number; wrong: number };
}

/** The labels are dealt into this many parts, each of which trains alone. */
const PARTS = [2, 4, 8];
/** More parts are tried only while they are small. */
const LABELS_TRIED = 1500;
const MOST_SCORED = 1000;
const USUAL_SLOPE = { mean: -0.35, deviation: 0.4 };
/** A curve is flatter ahead than behind. */
const FLATTENING = 0.75;
/** Mistakes on a class with next to no labels go quickly, once it has a few. */
const SCARCE = { labels: 2, slope: -1.5 };
/** How far a model's confidence can miss its error on the log scale, however many labels calibrate it. */
const CALIBRATION_DOUBT = 0.1;

export async function fitLearningCurve(
  inputs: CurveInputs,
  work: Work,
): Promise<Pick<LearningCurve, 'error' | 'doubt' | 'slope'>> {
  const { distinct, leftOut } = inputs.study;
  const examples = takeExamples(inputs.examples, distinct);
  const sizes = countBy(examples.classes, (label) => label);
  const missed = examples.classes.filter((label, row) => label !== leftOut[row]);
  const scarce =
    sum(missed, (label) => Number((sizes.get(label) ?? 0) <= SCARCE.labels)) / (missed.length + 1);
  const error = rateOf(missed.length, distinct.length);
  const slope = FLATTENING * (await slopeBehind(examples, error, work));
  return {
    ...(await errorNow(inputs, error)),
    slope: Math.min(0, scarce * SCARCE.slope + (1 - scarce) * slope),
  };
}

/** Never quite 0 or 1, so that it has a logarithm and a variance. */
function rateOf(wrong: number, size: number): number {
  return (wrong + 0.5) / (size + 1);
}

/** Of log error against log labels, shrunk towards the usual one as far as few mistakes leave it unsure. */
async function slopeBehind(examples: Examples, error: number, work: Work): Promise<number> {
  const size = examples.classes.length;
  const advance = work.stage('Training on fewer labels', PARTS.length);
  const points = [{ x: 0, y: Math.log(error) }];
  for (const parts of PARTS) {
    const order = permutation(size, seeded(0, 'parts', parts));
    const errors: number[] = [];
    for (const part of range(Math.min(parts, Math.ceil((LABELS_TRIED * parts) / size)))) {
      const train = takeExamples(
        examples,
        order.filter((_, place) => place % parts === part),
      );
      const test = takeExamples(
        examples,
        order.filter((_, place) => place % parts !== part).slice(0, MOST_SCORED),
      );
      const predicted = await likeliestClasses(await fitFully(train), test.features);
      errors.push(
        rateOf(
          sum(predicted, (label, row) => Number(label !== test.classes[row])),
          predicted.length,
        ),
      );
    }
    points.push({ x: -Math.log(parts), y: Math.log(mean(errors) ?? error) });
    await advance();
  }
  const middle = mean(points, ({ x }) => x) ?? 0;
  const spread = sum(points, ({ x }) => (x - middle) ** 2);
  const slope = sum(points, ({ x, y }) => (x - middle) * y) / spread;
  const trust = USUAL_SLOPE.deviation ** 2 / (USUAL_SLOPE.deviation ** 2 + logVariance(error, size) / spread);
  return trust * slope + (1 - trust) * USUAL_SLOPE.mean;
}

function logVariance(error: number, size: number): number {
  return (1 - error) / (error * size);
}

/**
 * Chosen labels are harder than the pool, so the unlabeled images count too, each by the model's confidence.
 * A test sample then corrects that, and overrules it where the two differ by more than chance.
 */
async function errorNow(
  { study: { predictor, distinct }, unlabeled: { sample, size }, test }: CurveInputs,
  onLabels: number,
): Promise<Pick<LearningCurve, 'error' | 'doubt'>> {
  const confidence = size > 0 ? (mean((await predictClasses(predictor, sample)).confidences) ?? 0) : 0;
  const expected = rateOf(onLabels * distinct.length + (1 - confidence) * size, distinct.length + size);
  const variance = expected ** 2 * (logVariance(expected, distinct.length) + CALIBRATION_DOUBT ** 2);
  if (test.size === 0) return { error: expected, doubt: doubtOf(expected, variance) };
  const tested = rateOf(test.wrong, test.size);
  const testVariance = (tested * (1 - tested)) / test.size;
  const ownVariance = Math.max(variance, (expected - tested) ** 2 - testVariance);
  const trust = ownVariance / (ownVariance + testVariance);
  const error = trust * tested + (1 - trust) * expected;
  return { error, doubt: doubtOf(error, trust * testVariance) };
}

function doubtOf(error: number, variance: number): number {
  return Math.log1p(Math.sqrt(variance) / error);
}
