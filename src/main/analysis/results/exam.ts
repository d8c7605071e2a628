// The one way in which a model is scored, so that every screen gives the same figure.
import { range, rollup } from 'd3-array';
import { once } from '../../common/control/once';
import type { Matrix } from '../../compute/matrix';
import type { Measure } from '../../domain/results/forecast';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { crossValidate, fitFully } from '../../learning/heads/predictor';
import { classify, decide, leftOutLeads } from '../../learning/heads/thresholds';
import { poolWeights } from './pool-weights';
import { measureFor, withStandIns, type Graded, type Grades } from './scoring';
import type { Study } from './study';

export interface ExamInputs {
  examples: Examples;
  names: string[];
  study: Study;
  /** For each example. */
  labels: { id: number; isChosen: boolean }[];
  /** The features of a uniform sample of the images that people have not labeled, and how many there are in all. */
  unlabeled: { sample: Matrix; size: number };
  test: { images: Pick<Graded, 'id' | 'label' | 'group'>[]; features: Matrix };
}

export interface Exam {
  measure: Measure;
  /** The study's distinct labels, each left out with its burst, and weighed to stand for the pool. */
  onLabels: Graded[];
  /** Grades a model of these examples, by default all. The images are the same every time. */
  grade(rows?: number[]): Promise<Grades>;
}

export async function setExam(inputs: ExamInputs): Promise<Exam> {
  const { examples, names, study, labels, unlabeled, test } = inputs;
  const { predictor, distinct, bursts, leftOut } = study;
  const apart = once(() => takeExamples(examples, distinct));
  const weights = poolWeights(
    {
      classes: Int32Array.from(distinct, (row) => examples.classes[row]),
      leftOut,
      bursts,
      isChosen: distinct.map((row) => labels[row].isChosen),
    },
    { sample: await classify(predictor, unlabeled.sample), size: unlabeled.size },
  );
  const burstsByClass = rollup(
    range(distinct.length),
    (places) => new Set(places.map((place) => bursts[place])).size,
    (place) => examples.classes[distinct[place]],
  );
  const graded = <Image extends { label: string }>(image: Image, label: number) => ({
    ...image,
    predicted: names[label],
    right: Number(image.label === names[label]),
  });
  const gradeLabels = (classes: Int32Array): Graded[] =>
    distinct.map((row, place) =>
      graded(
        {
          id: labels[row].id,
          label: names[examples.classes[row]],
          weight: weights[place],
          group: bursts[place],
          isLeftOut: true,
          hadNoChance: burstsByClass.get(examples.classes[row]) === 1,
        },
        classes[place],
      ),
    );
  const onLabels = gradeLabels(leftOut.classes);

  async function crossValidated(rows: number[] | undefined): Promise<Graded[]> {
    const known = new Set(rows);
    const fitted = range(distinct.length).filter((place) => !rows || known.has(distinct[place]));
    if (fitted.length === distinct.length) return onLabels;
    if (fitted.length === 0) return gradeLabels(new Int32Array(distinct.length));
    const { scores } = await crossValidate(apart(), bursts, fitted);
    return gradeLabels((await decide(leftOutLeads(apart(), scores, bursts, fitted))).classes);
  }

  async function tested(rows: number[] | undefined): Promise<Graded[]> {
    const model = rows ? await fitFully(takeExamples(examples, rows)) : predictor;
    const { classes } = await classify(model, test.features);
    return test.images.map((image, place) => graded({ ...image, weight: 1 }, classes[place]));
  }

  const inTest = new Set(test.images.map(({ label }) => label));
  return {
    measure: measureFor(onLabels),
    onLabels,
    async grade(some) {
      const rows = some?.length === examples.classes.length ? undefined : some;
      if (inTest.size === 0) return { scored: await crossValidated(rows), standIns: [] };
      const lacksClasses = onLabels.some(({ label }) => !inTest.has(label));
      return withStandIns(await tested(rows), lacksClasses ? await crossValidated(rows) : []);
    },
  };
}
