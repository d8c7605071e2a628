import { bisector, max, maxIndex, range, sort, union } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import type { Work } from '../../common/control/work';
import { perRow, rowOf, takeRows, valuesAt, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import type { ClassSample } from '../../domain/results/audit';
import { hasOneClassEach, type Examples, type Targets } from '../../learning/examples/examples';
import type { Judgement, Predictions } from '../../learning/heads/head';
import type { Model } from '../results/exam';
import { bestAuditSize, expectedSaving, type AuditTerms } from './certificate';
import { holdsBack, thresholdBeforeAudit, thresholdsAfterAudit, type NumberedGuess } from './class-guard';
import { classSamples, type JudgedLabels, type PlaceOf } from './class-samples';

export interface AuditWishes extends Pick<AuditTerms, 'allowance' | 'risk'> {
  maxClassLoss: number;
  /** By default, the one that should leave people the least to label. */
  size?: number;
}

/** All that is fixed before an audit is drawn. */
export interface AuditPlan {
  /** The population's rows: first the `open` ones, the surest first, and then those that are held back. */
  order: number[];
  open: number;
  /** By row. `guessAt` reads them. */
  guesses: Targets;
  /** Null if the open rows were drawn by lot, so that no class needs a threshold. */
  rivals: Matrix | null;
  size: number;
  saves: number;
  /** For each of the model's classes. It holds back some images already, and is expected to hold back more after the audit. */
  classes: { labels: number; drawn: ClassSample; holdsBack: number; willHoldBack: number }[];
}

/** `heldBy` counts the rows that each class holds back. */
type Screened = Pick<AuditPlan, 'guesses' | 'rivals'> &
  Pick<Predictions, 'margins' | 'confidences'> &
  Record<'open' | 'heldBy', number[]>;

const SAMPLE_SIZE = 2000;
const ROWS_AT_ONCE = 2048;
/** For each class that one label can have. */
const MOST_RIVALS = 5;

/** What an audit needs of a model. */
export interface AuditedModel extends Pick<AuditTerms, 'population' | 'hasPartCredit'> {
  known: JudgedLabels[];
  classCount: number;
  /** These rows of the population. */
  judge(rows: number[]): Promise<Judgement>;
}

export async function auditedHead(
  { head, metric, examples, folds, origins }: Model,
  test: Omit<Examples, 'classCount'> & { bursts: Int32Array },
  population: Matrix,
): Promise<AuditedModel> {
  const known = [
    {
      targets: folds.rows.map((row) => examples.targets[row]),
      judgement: await head.judgeOutOfFold(),
      bursts: folds.groups,
      isChosen: folds.rows.map((row) => origins[row].isChosen),
    },
    { ...test, judgement: await head.judge(test.features) },
  ];
  return {
    known,
    classCount: examples.classCount,
    hasPartCredit: metric.hasPartCredit,
    population: population.rows,
    judge: (rows) => head.judge(takeRows(population, rows)),
  };
}

export async function planAudit(model: AuditedModel, wishes: AuditWishes, work: Work): Promise<AuditPlan> {
  const { known, classCount, population, hasPartCredit } = model;
  const [{ targets }] = known;
  const sample = await model.judge(sampleOf(population, SAMPLE_SIZE, seeded(0, 'guard sample')));
  const early = classSamples(known, classCount, () => 0).map((own, label) =>
    thresholdBeforeAudit(own, wishes.maxClassLoss, () =>
      perRow(sample.plausibilities, (values, row) =>
        sample.targets[row].includes(label) ? -Infinity : values[label],
      ),
    ),
  );
  const mostRivals = MOST_RIVALS * (max(targets, ({ length }) => length) ?? 1);
  const screened = await screen(model, { thresholds: early, mostRivals }, work);
  const terms = { ...wishes, population, hasPartCredit };
  const samplesOf = (placeOf: PlaceOf) => classSamples(known, classCount, placeOf);
  const guarded = planFor(screened, terms, samplesOf);
  if (hasOneClassEach(targets)) return guarded;

  // Many classes' thresholds together hold back nearly everything. A lot keeps the same promise, whatever they are.
  const open = sampleOf(population, Math.floor(wishes.maxClassLoss * population), seeded(0, 'lot'));
  const byLot = planFor({ ...screened, open, rivals: null, heldBy: early.map(() => 0) }, terms, (placeOf) =>
    samplesOf(placeOf).map(({ drawn, chosen }) => ({ drawn: { ...drawn, misses: [] }, chosen })),
  );
  return byLot.saves > guarded.saves ? byLot : guarded;
}

/** Orders the open rows, and finds the size of audit for them. */
function planFor(
  { open, heldBy, margins, confidences, ...guessed }: Screened,
  wishes: AuditWishes & Omit<AuditTerms, 'open'>,
  samplesOf: (placeOf: PlaceOf) => ReturnType<typeof classSamples>,
): AuditPlan {
  const surest = sort(open, (row) => -margins[row]);
  const frozen = { ...guessed, order: [...union(surest, range(wishes.population))], open: open.length };
  const [terms, chances] = [{ ...wishes, open: open.length }, valuesAt(confidences, surest)];
  const size = wishes.size ?? bestAuditSize(terms, chances);
  const byMargin = bisector((row: number) => -margins[row]);
  const samples = samplesOf((margin) => Math.min(open.length - 1, byMargin.left(surest, -margin)));

  // What the drawn labels should then hold back, of the prefix that the audit should certify.
  const unaudited = 1 - size / terms.population;
  const prefix =
    unaudited > 0 ? Math.min(open.length, Math.round(expectedSaving(terms, size, chances) / unaudited)) : 0;
  const late = thresholdsAfterAudit([], new Map(samples.map(({ drawn }, label) => [label, drawn])), {
    prefix,
    maxLoss: wishes.maxClassLoss,
  });
  const objections = countBy(range(prefix), (place) => {
    const guess = guessAt(frozen, place);
    return late.find((threshold) => holdsBack(threshold, guess))?.[0];
  });
  return {
    ...frozen,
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

export function guessAt(
  { order, open, guesses, rivals }: Pick<AuditPlan, 'order' | 'open' | 'guesses' | 'rivals'>,
  place: number,
): NumberedGuess {
  const guess = guesses[order[place]];
  if (!rivals || place >= open) return { place, guess, rivals: null };
  const [values, listed] = [rowOf(rivals, order[place]), rivals.columns / 2];
  return {
    place,
    guess,
    rivals: { classes: values.subarray(0, listed), plausibilities: values.subarray(listed) },
  };
}

/** Judges the population a part at a time, and sorts out the rows for which a class that the guess lacks reaches its threshold. */
async function screen(
  model: AuditedModel,
  { thresholds, mostRivals }: { thresholds: number[]; mostRivals: number },
  work: Work,
): Promise<Screened> {
  const [{ population }, guesses] = [model, [] as Targets];
  const [margins, confidences] = [new Float32Array(population), new Float32Array(population)];
  const rivals = zeros(population, 2 * Math.min(mostRivals, thresholds.length));
  const [open, heldBy]: number[][] = [[], thresholds.map(() => 0)];
  const guarded = range(thresholds.length).filter((label) => thresholds[label] < Infinity);
  const advance = work.stage('Predicting', population);
  for (let start = 0; start < population; start += ROWS_AT_ONCE) {
    const some = await model.judge(range(start, Math.min(population, start + ROWS_AT_ONCE)));
    guesses.push(...some.targets);
    margins.set(some.margins, start);
    confidences.set(some.confidences, start);
    some.targets.forEach((guess, place) => {
      const values = rowOf(some.plausibilities, place);
      for (const label of guess) values[label] = -Infinity;
      const objecting = guarded.filter(
        (label) => !guess.includes(label) && values[label] >= thresholds[label],
      );
      for (const label of objecting) heldBy[label]++;
      if (objecting.length === 0) open.push(start + place);
      listRivals(values, rowOf(rivals, start + place));
    });
    await advance(some.targets.length);
  }
  return { guesses, margins, confidences, rivals, open, heldBy };
}

/** It uses the plausibilities up. Where they run out, the last one is repeated. */
function listRivals(plausibilities: Float32Array, listed: Float32Array): void {
  let rival = [0, 0];
  for (let place = 0; place < listed.length / 2; place++) {
    const best = maxIndex(plausibilities);
    if (plausibilities[best] > -Infinity) rival = [best, plausibilities[best]];
    [listed[place], listed[place + listed.length / 2]] = rival;
    plausibilities[best] = -Infinity;
  }
}
