import { groups, mean, range, rollup, sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { takeRows } from '../../compute/matrix';
import { seeded, shuffled } from '../../compute/random';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { fitFully } from '../../learning/heads/predictor';
import { classify } from '../../learning/heads/thresholds';
import { effectiveSize, shareRight, weightOf, withClassesEqual } from './accuracy';
import type { Exam } from './exam';
import type { Graded } from './scoring';
import type { Study } from './study';

/** The labels are dealt into this many parts, each of which trains alone. */
const PARTS = [2, 4, 8];
/** More parts are tried only while they are small. */
const LABELS_TRIED = 1500;
const MOST_SCORED = 1000;
const USUAL_SLOPE = { mean: -0.35, deviation: 0.4 };
/** A curve is flatter ahead than behind. */
const FLATTENING = 0.75;
/** Mistakes on a class with next to no labels go quickly once it has a few, as far as the other classes are easy. */
const SCARCE = { labels: 2, slope: -1.5 };

/** Of log error against log labels from here on, by the exam's measure. */
export async function slopeAhead(examples: Examples, study: Study, exam: Exam, work: Work): Promise<number> {
  const graded = exam.measure === 'balanced' ? withClassesEqual(exam.onLabels) : exam.onLabels;
  const bursts = rollup(
    graded,
    (own) => new Set(own.map(({ group }) => group)).size,
    ({ label }) => label,
  );
  const isScarce = ({ label }: Graded): boolean => (bursts.get(label) ?? 0) <= SCARCE.labels;
  const [missed, others] = [graded.filter(({ right }) => !right), graded.filter((one) => !isScarce(one))];
  const ease = others.length > 0 ? shareRight(others) ** 2 : 0;
  const scarce =
    (ease * weightOf(missed.filter(isScarce))) / (weightOf(missed) + weightOf(graded) / graded.length);
  const behind = await slopeBehind(takeExamples(examples, study.distinct), study, graded, work);
  return Math.min(0, scarce * SCARCE.slope + (1 - scarce) * FLATTENING * behind);
}

/** Never quite 0 or 1, so that it has a logarithm and a variance. */
function errorOf(graded: Graded[]): number {
  return ((1 - shareRight(graded)) * graded.length + 0.5) / (graded.length + 1);
}

/** Shrunk towards the usual one, as far as few mistakes leave it unsure. */
async function slopeBehind(examples: Examples, study: Study, graded: Graded[], work: Work): Promise<number> {
  const bursts = groups(range(graded.length), (row) => study.bursts[row]).map(([, rows]) => rows);
  const dealings = PARTS.filter((parts) => parts <= bursts.length);
  if (dealings.length === 0) return USUAL_SLOPE.mean;
  const advance = work.stage('Training on fewer labels', dealings.length);
  const error = errorOf(graded);
  const points = [{ x: 0, y: Math.log(error) }];
  for (const parts of dealings) {
    const order = shuffled(bursts, seeded(0, 'parts', parts));
    const errors: number[] = [];
    for (const part of range(Math.min(parts, Math.ceil((LABELS_TRIED * parts) / graded.length)))) {
      const [train, others] = [true, false].map((isIn) =>
        order.filter((_, place) => (place % parts === part) === isIn).flat(),
      );
      const [model, test] = [await fitFully(takeExamples(examples, train)), others.slice(0, MOST_SCORED)];
      const { classes } = await classify(model, takeRows(examples.features, test));
      errors.push(
        errorOf(
          test.map((row, place) => ({
            ...graded[row],
            right: Number(classes[place] === examples.classes[row]),
          })),
        ),
      );
    }
    points.push({ x: -Math.log(parts), y: Math.log(mean(errors) ?? error) });
    await advance();
  }
  const middle = mean(points, ({ x }) => x) ?? 0;
  const spread = sum(points, ({ x }) => (x - middle) ** 2);
  const slope = sum(points, ({ x, y }) => (x - middle) * y) / spread;
  const logVariance = (1 - error) / (error * effectiveSize(graded));
  const trust = USUAL_SLOPE.deviation ** 2 / (USUAL_SLOPE.deviation ** 2 + logVariance / spread);
  return trust * slope + (1 - trust) * USUAL_SLOPE.mean;
}
