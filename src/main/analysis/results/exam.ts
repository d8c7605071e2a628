// The one way in which a model is scored, so that every screen gives the same figure.
import { range, rollups } from 'd3-array';
import { perRow, type Matrix } from '../../compute/matrix';
import type { Measure } from '../../domain/results/forecast';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import {
  MOST_LABELS_WITH_POOL,
  type FitHead,
  type FitSettings,
  type Folds,
  type Head,
  type Predictions,
} from '../../learning/heads/head';
import { averagePrecision } from './average-precision';
import { foldsAmong } from './folds';
import type { Metric } from './metric';
import { poolWeights } from './pool-weights';
import { measureFor, standInsFor, type Graded, type Grades } from './scoring';

/** A head, with all that it was made of. */
export interface Model extends Pick<FitSettings, 'pool'> {
  head: Head;
  fitHead: FitHead;
  metric: Metric;
  examples: Examples;
  folds: Folds;
  names: string[];
  /** For each example. `isChosen` says that a strategy bought it. */
  origins: { id: number; isChosen: boolean }[];
}

export interface ExamInputs {
  /** The features of a uniform sample of the images that people have not labeled, and how many there are in all. */
  unlabeled: { sample: Matrix; size: number };
  test: { images: Pick<Graded, 'id' | 'truth' | 'group'>[]; features: Matrix };
  /** By default, the classes' shares decide. */
  measure?: Measure;
}

/** The average precisions are by class, of a head that ranks the images for each. */
export type ExamGrades = Grades & { averagePrecisions?: Map<string, number | null> };

export interface Exam {
  measure: Measure;
  /** The folds' labels, each left out with its burst, and weighed to stand for the pool. */
  onLabels: Graded[];
  /** What a head that has learned nothing from the pool makes of them. */
  withoutPool: Predictions;
  /** Grades a model of these examples, by default all. The images are the same every time. */
  grade(rows?: number[]): Promise<ExamGrades>;
}

export function gradeImage(
  { names, metric }: Model,
  image: Omit<Graded, 'given' | 'right'>,
  target: number[],
): Graded {
  const given = target.map((label) => names[label]);
  return { ...image, given, right: metric.credit(image.truth, given) };
}

export async function setExam(model: Model, { unlabeled, test, measure }: ExamInputs): Promise<Exam> {
  const { head, fitHead, metric, examples, folds, pool, names, origins } = model;
  const [targets, leftOut] = [folds.rows.map((row) => examples.targets[row]), await head.outOfFold()];
  // A head is surer of the pool that it has learned from than of labels that are left out, and the surest labels would
  // stand for too much of it.
  const plain = targets.length > MOST_LABELS_WITH_POOL ? head : await fitHead(examples, { folds });
  const withoutPool = plain === head ? leftOut : await plain.outOfFold();
  const isChosen = folds.rows.map((row) => origins[row].isChosen);
  const weights = poolWeights(
    { targets, leftOut: withoutPool, bursts: folds.groups, isChosen },
    { sample: await plain.predict(unlabeled.sample), size: unlabeled.size },
  );
  const labels = folds.rows.map((row, place) => ({
    id: origins[row].id,
    truth: targets[place].map((label) => names[label]),
    weight: weights[place],
    group: folds.groups[place],
    isLeftOut: true,
  }));
  const untried = rollups(
    labels.flatMap(({ truth, group }) => truth.map((name) => ({ name, group }))),
    (own) => new Set(own.map(({ group }) => group)).size,
    ({ name }) => name,
  ).flatMap(([name, bursts]) => (bursts === 1 ? name : []));

  function gradesOf(
    images: Omit<Graded, 'given' | 'right'>[],
    given: Pick<Predictions, 'targets' | 'scores'>,
  ) {
    const scored = images.map((image, row) => gradeImage(model, image, given.targets[row]));
    const averagePrecisions = given.scores && precisionsOf(scored, given.scores, names);
    return { scored, standIns: [], untried, averagePrecisions };
  }

  async function crossValidated(rows: number[] | undefined): Promise<ExamGrades> {
    const known = new Set(rows);
    const fitted = range(labels.length).filter((place) => !rows || known.has(folds.rows[place]));
    if (fitted.length === 0) return gradesOf(labels, { targets: labels.map(() => [0]) });
    return gradesOf(labels, fitted.length === labels.length ? leftOut : await head.outOfFold(fitted));
  }

  const onLabels = (await crossValidated(undefined)).scored;
  const inTest = new Set(test.images.flatMap(({ truth }) => truth));
  return {
    measure: measure ?? measureFor(onLabels),
    onLabels,
    withoutPool,
    async grade(some) {
      const rows = some?.length === examples.targets.length ? undefined : some;
      if (test.images.length === 0) return crossValidated(rows);
      const own = rows
        ? await fitHead(takeExamples(examples, rows), { folds: foldsAmong(folds, rows), pool })
        : head;
      const images = test.images.map((image) => ({ ...image, weight: 1 }));
      const grades = gradesOf(images, await own.predict(test.features));
      if (names.every((name) => inTest.has(name))) return grades;
      return { ...grades, standIns: standInsFor(grades.scored, (await crossValidated(rows)).scored, metric) };
    },
  };
}

function precisionsOf(scored: Graded[], scores: Matrix, names: string[]): Map<string, number | null> {
  return new Map(
    [...new Set(scored.flatMap(({ truth }) => truth))].map((name) => {
      const label = names.indexOf(name);
      const own = perRow(scores, (row) => row[label] ?? 0);
      return [name, averagePrecision(own, (row) => scored[row].truth.includes(name))];
    }),
  );
}
