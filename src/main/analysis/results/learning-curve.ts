import { group, groups, mean, range, sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { takeRows } from '../../compute/matrix';
import { seeded, shuffled } from '../../compute/random';
import { takeExamples } from '../../learning/examples/examples';
import { effectiveSize, shareRight, weightOf, type Outcome } from './accuracy';
import { gradeImage, type Exam, type Model } from './exam';
import { marksOf, type Graded } from './scoring';

/** How many random labels a chosen one is worth, while the pool is large. */
export const USUAL_WORTH = 3;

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
export async function slopeAhead(model: Model, exam: Exam, work: Work): Promise<number> {
  const { measure, onLabels } = exam;
  const marks = group(marksOf(onLabels, model.metric), ({ label }) => label);
  const totals = new Map([...marks].map(([label, own]) => [label, weightOf(own)]));
  const outcomesOf = (images: Graded[]): (Outcome & { truth: string[] })[] =>
    measure === 'accuracy'
      ? images
      : marksOf(images, model.metric).map(({ label, ...mark }) => ({
          ...mark,
          truth: [label],
          weight: mark.weight / (totals.get(label) ?? 1),
        }));

  const rare = new Set(
    [...marks].flatMap(([label, own]) =>
      new Set(own.flatMap((mark) => (mark.isMember ? [mark.group] : []))).size <= SCARCE.labels ? label : [],
    ),
  );
  const isScarce = ({ truth }: { truth: string[] }): boolean => truth.length === 1 && rare.has(truth[0]);
  const graded = outcomesOf(onLabels);
  const others = graded.filter((one) => !isScarce(one));
  const missed = (some: Outcome[]): number => sum(some, ({ right, weight }) => (1 - right) * weight);
  const ease = others.length > 0 ? shareRight(others) ** 2 : 0;
  const scarce =
    (ease * missed(graded.filter(isScarce))) / (missed(graded) + weightOf(graded) / graded.length);
  const behind = await slopeBehind(model, exam, outcomesOf, work);
  return Math.min(0, scarce * SCARCE.slope + (1 - scarce) * FLATTENING * behind);
}

/** Never quite 0 or 1, so that it has a logarithm and a variance. */
function errorOf(graded: Outcome[]): number {
  return ((1 - shareRight(graded)) * graded.length + 0.5) / (graded.length + 1);
}

/** Shrunk towards the usual one, as far as few mistakes leave it unsure. */
async function slopeBehind(
  model: Model,
  { onLabels, withoutPool }: Exam,
  outcomesOf: (images: Graded[]) => Outcome[],
  work: Work,
): Promise<number> {
  const [examples, graded] = [takeExamples(model.examples, model.folds.rows), outcomesOf(onLabels)];
  const bursts = groups(range(onLabels.length), (row) => model.folds.groups[row]).map(([, rows]) => rows);
  const dealings = PARTS.filter((parts) => parts <= bursts.length);
  if (dealings.length === 0) return USUAL_SLOPE.mean;
  const advance = work.stage('Training on fewer labels', dealings.length);
  const error = errorOf(graded);
  // The smaller models do without the pool, since each would take seconds. So the largest must too.
  const onWhole = outcomesOf(
    onLabels.map((label, row) => gradeImage(model, label, withoutPool.targets[row])),
  );
  const points = [{ x: 0, y: Math.log(errorOf(onWhole)) }];
  for (const parts of dealings) {
    const order = shuffled(bursts, seeded(0, 'parts', parts));
    const errors: number[] = [];
    for (const part of range(Math.min(parts, Math.ceil((LABELS_TRIED * parts) / onLabels.length)))) {
      const [train, others] = [true, false].map((isIn) =>
        order.filter((_, place) => (place % parts === part) === isIn).flat(),
      );
      const [head, test] = [await model.fitHead(takeExamples(examples, train)), others.slice(0, MOST_SCORED)];
      const { targets } = await head.predict(takeRows(examples.features, test));
      errors.push(
        errorOf(outcomesOf(test.map((row, place) => gradeImage(model, onLabels[row], targets[place])))),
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
