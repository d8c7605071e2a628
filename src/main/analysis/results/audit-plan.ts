import { group, range, sort } from 'd3-array';
import { countBy } from '../../common/count-by';
import type { Work } from '../../common/work';
import { perRow, rowOf, sliceRows, takeRows, valuesAt, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import type { ClassPromise } from '../../domain/audit';
import type { Examples } from '../../learning/examples';
import { classMeans, judge, type Judgement } from '../../learning/plausibility';
import { bestAuditSize, expectedSaving, type AuditTerms } from './certificate';
import { countOf, thresholdOfLabels, type Member, type Rivals } from './class-guard';
import type { Study } from './study';

export interface AuditInputs {
  examples: Examples;
  study: Study;
  /** For each example, whether a strategy bought it. */
  isChosen: boolean[];
  /** The test images of the model's classes. */
  test: Examples & { bursts: Int32Array };
  population: Matrix;
}

export interface AuditWishes extends Pick<AuditTerms, 'allowance' | 'risk'> {
  maxClassLoss: number;
  /** By default, the one that should leave people the least to label. */
  size?: number;
}

/** All that is fixed before an audit is drawn. */
export interface AuditPlan {
  /** The population's rows: first the `open` ones, the surest first, and then those that a class holds back. */
  order: number[];
  open: number;
  /** By row. `rivalsAt` reads the second. */
  guesses: Int32Array;
  rivals: Matrix;
  size: number;
  saves: number;
  /** For each of the model's classes. */
  classes: Pick<ClassPromise, 'labels' | 'drawn' | 'holdsBack'>[];
}

const SAMPLE_SIZE = 2000;
const ROWS_AT_ONCE = 2048;
const MOST_RIVALS = 5;

export async function planAudit(inputs: AuditInputs, wishes: AuditWishes, work: Work): Promise<AuditPlan> {
  const { examples, study, population } = inputs;
  const means = classMeans(examples, study.predictor.centre);
  const judgeRows = (features: Matrix) => judge(study.predictor, means, features);
  const members = membersOf(inputs, await judgeRows(inputs.test.features));
  const sample = await judgeRows(
    takeRows(population, sampleOf(population.rows, SAMPLE_SIZE, seeded(0, 'guard sample'))),
  );
  const thresholds = members.map((own, label) =>
    thresholdOfLabels(own, wishes.maxClassLoss, () =>
      perRow(sample.plausibilities, (values, row) =>
        sample.classes[row] === label ? -Infinity : values[label],
      ),
    ),
  );

  const guesses = new Int32Array(population.rows);
  const [margins, confidences] = [new Float32Array(population.rows), new Float32Array(population.rows)];
  const rivals = zeros(population.rows, 2 * Math.min(MOST_RIVALS, means.rows - 1));
  const [open, held, holdsBack]: number[][] = [[], [], thresholds.map(() => 0)];
  const labels = range(means.rows);
  const advance = work.stage('Predicting', population.rows);
  for (let start = 0; start < population.rows; start += ROWS_AT_ONCE) {
    const some = await judgeRows(sliceRows(population, start, ROWS_AT_ONCE));
    guesses.set(some.classes, start);
    margins.set(some.margins, start);
    confidences.set(some.confidences, start);
    some.classes.forEach((guess, place) => {
      const values = rowOf(some.plausibilities, place);
      values[guess] = -Infinity;
      const objecting = labels.filter((label) => label !== guess && values[label] >= thresholds[label]);
      for (const label of objecting) holdsBack[label]++;
      (objecting.length > 0 ? held : open).push(start + place);
      if (objecting.length === 0) listRivals(values, rowOf(rivals, start + place));
    });
    await advance(some.classes.length);
  }

  const surest = sort(open, (row) => -margins[row]);
  const [terms, chances] = [
    { ...wishes, population: population.rows, open: open.length },
    valuesAt(confidences, surest),
  ];
  const size = wishes.size ?? bestAuditSize(terms, chances);
  return {
    order: surest.concat(held),
    open: open.length,
    guesses,
    rivals,
    size,
    saves: expectedSaving(terms, size, chances),
    classes: members.map(({ drawn, chosen }, label) => ({
      labels: countOf([...drawn, ...chosen]),
      drawn: countOf(drawn),
      holdsBack: holdsBack[label],
    })),
  };
}

export function rivalsAt({ rivals }: Pick<AuditPlan, 'rivals'>, row: number): Rivals {
  const values = rowOf(rivals, row);
  return {
    classes: values.subarray(0, values.length / 2),
    plausibilities: values.subarray(values.length / 2),
  };
}

/** It uses the plausibilities up. */
function listRivals(plausibilities: Float32Array, listed: Float32Array): void {
  for (let place = 0; place < listed.length / 2; place++) {
    let best = 0;
    for (let label = 1; label < plausibilities.length; label++)
      if (plausibilities[label] > plausibilities[best]) best = label;
    [listed[place], listed[place + listed.length / 2]] = [best, plausibilities[best]];
    plausibilities[best] = -Infinity;
  }
}

/** By class: the training labels as they are when left out, and the test sample. */
function membersOf(
  { examples, study, isChosen, test }: AuditInputs,
  tested: Judgement,
): Record<'drawn' | 'chosen', Member[]>[] {
  const labels = [
    ...study.distinct.map((row, place) => ({
      label: examples.classes[row],
      burst: `trained ${study.bursts[place]}`,
      isChosen: isChosen[row],
      plausibility: study.plausibilities[place],
    })),
    ...Array.from(test.classes, (label, row) => ({
      label,
      burst: `tested ${test.bursts[row]}`,
      isChosen: false,
      plausibility: tested.classes[row] === label ? Infinity : rowOf(tested.plausibilities, row)[label],
    })),
  ];
  const byClass = group(labels, ({ label }) => label);
  return range(examples.classCount).map((label) => {
    const own = byClass.get(label) ?? [];
    const sizes = countBy(own, ({ burst }) => burst);
    const members = own.map((one) => ({ ...one, weight: 1 / (sizes.get(one.burst) ?? 1) }));
    return { drawn: members.filter((one) => !one.isChosen), chosen: members.filter((one) => one.isChosen) };
  });
}
