import { bisector, maxIndex, range, sort } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import type { Work } from '../../common/control/work';
import { perRow, rowOf, sliceRows, takeRows, valuesAt, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import type { ClassSample } from '../../domain/results/audit';
import { classMeans, judge, type Judgement } from '../../learning/heads/plausibility';
import { bestAuditSize, expectedSaving, type AuditTerms } from './certificate';
import { holdsBack, thresholdBeforeAudit, thresholdsAfterAudit, type FrozenVerdict } from './class-guard';
import { classSamples, type KnownLabels } from './class-samples';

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
  /** By row. `verdictAt` reads them. */
  guesses: Int32Array;
  rivals: Matrix;
  size: number;
  saves: number;
  /** For each of the model's classes. It holds back some images already, and is expected to hold back more after the audit. */
  classes: { labels: number; drawn: ClassSample; holdsBack: number; willHoldBack: number }[];
}

const SAMPLE_SIZE = 2000;
const ROWS_AT_ONCE = 2048;
const MOST_RIVALS = 5;

export async function planAudit(
  known: KnownLabels,
  population: Matrix,
  wishes: AuditWishes,
  work: Work,
): Promise<AuditPlan> {
  const { predictor } = known.study;
  const means = classMeans(known.examples, predictor.centre);
  const judgeRows = (features: Matrix): Promise<Judgement> => judge(predictor, means, features);
  const tested = await judgeRows(known.test.features);
  const sample = await judgeRows(
    takeRows(population, sampleOf(population.rows, SAMPLE_SIZE, seeded(0, 'guard sample'))),
  );
  const early = classSamples(known, tested, () => 0).map((own, label) =>
    thresholdBeforeAudit(own, wishes.maxClassLoss, () =>
      perRow(sample.plausibilities, (values, row) =>
        sample.classes[row] === label ? -Infinity : values[label],
      ),
    ),
  );
  const { open, held, heldBy, margins, confidences, ...verdicts } = await screen(
    population,
    judgeRows,
    early,
    work,
  );

  const surest = sort(open, (row) => -margins[row]);
  const model = { ...verdicts, order: surest.concat(held), open: open.length };
  const [terms, chances] = [
    { ...wishes, population: population.rows, open: open.length },
    valuesAt(confidences, surest),
  ];
  const size = wishes.size ?? bestAuditSize(terms, chances);
  const byMargin = bisector((row: number) => -margins[row]);
  const samples = classSamples(known, tested, (margin) =>
    Math.min(open.length - 1, byMargin.left(surest, -margin)),
  );

  // What the drawn labels should then hold back, of the prefix that the audit should certify.
  const unaudited = 1 - size / population.rows;
  const prefix =
    unaudited > 0 ? Math.min(open.length, Math.round(expectedSaving(terms, size, chances) / unaudited)) : 0;
  const late = thresholdsAfterAudit([], new Map(samples.map(({ drawn }, label) => [label, drawn])), {
    prefix,
    maxLoss: wishes.maxClassLoss,
  });
  const objections = countBy(range(prefix), (place) => {
    const verdict = verdictAt(model, place);
    return late.find((threshold) => holdsBack(threshold, verdict))?.[0];
  });
  return {
    ...model,
    size,
    saves: Math.round((objections.get(undefined) ?? 0) * unaudited),
    classes: samples.map(({ drawn, chosen }, label) => ({
      labels: drawn.size + chosen.size,
      drawn,
      holdsBack: heldBy[label],
      willHoldBack: objections.get(label) ?? 0,
    })),
  };
}

export function verdictAt(
  { order, open, guesses, rivals }: Pick<AuditPlan, 'order' | 'open' | 'guesses' | 'rivals'>,
  place: number,
): FrozenVerdict {
  const [values, listed] = [rowOf(rivals, order[place]), rivals.columns / 2];
  return {
    place,
    guess: guesses[order[place]],
    rivals:
      place < open ? { classes: values.subarray(0, listed), plausibilities: values.subarray(listed) } : null,
  };
}

/** Judges the population a part at a time, and sorts out the rows for which another class reaches its threshold. */
async function screen(
  population: Matrix,
  judgeRows: (features: Matrix) => Promise<Judgement>,
  thresholds: number[],
  work: Work,
) {
  const guesses = new Int32Array(population.rows);
  const [margins, confidences] = [new Float32Array(population.rows), new Float32Array(population.rows)];
  const rivals = zeros(population.rows, 2 * Math.min(MOST_RIVALS, thresholds.length - 1));
  const [open, held, heldBy]: number[][] = [[], [], thresholds.map(() => 0)];
  const guarded = range(thresholds.length).filter((label) => thresholds[label] < Infinity);
  const advance = work.stage('Predicting', population.rows);
  for (let start = 0; start < population.rows; start += ROWS_AT_ONCE) {
    const some = await judgeRows(sliceRows(population, start, ROWS_AT_ONCE));
    guesses.set(some.classes, start);
    margins.set(some.margins, start);
    confidences.set(some.confidences, start);
    some.classes.forEach((guess, place) => {
      const values = rowOf(some.plausibilities, place);
      const objecting = guarded.filter((label) => label !== guess && values[label] >= thresholds[label]);
      for (const label of objecting) heldBy[label]++;
      (objecting.length > 0 ? held : open).push(start + place);
      listRivals(values.with(guess, -Infinity), rowOf(rivals, start + place));
    });
    await advance(some.classes.length);
  }
  return { guesses, margins, confidences, rivals, open, held, heldBy };
}

/** It uses the plausibilities up. */
function listRivals(plausibilities: Float32Array, listed: Float32Array): void {
  for (let place = 0; place < listed.length / 2; place++) {
    const best = maxIndex(plausibilities);
    [listed[place], listed[place + listed.length / 2]] = [best, plausibilities[best]];
    plausibilities[best] = -Infinity;
  }
}
