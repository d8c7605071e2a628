import { max, maxIndex, range } from 'd3-array';
import type { Work } from '../common/work';
import { firstColumns, rowOf, sliceRows, takeRows, valuesAt, type Matrix } from '../compute/matrix';
import { sampleOf, seeded, shuffled } from '../compute/random';
import { estimateShares, reweighed, shareFactors } from '../learning/calibration';
import { MAIN_COMPONENTS } from '../learning/embedding';
import { rowsByClass, takeExamples, type Examples } from '../learning/examples';
import { classifyByKernel, fitKernelClassifier, type KernelClassifier } from '../learning/kernel-classifier';
import { CLUSTERINGS, estimateNovelty } from '../learning/novelty';

/** What the labels suggest of each row. */
export interface Guesses {
  /** Each row's likeliest class, and its next. A labeled row's come from the other labels. */
  likeliest: { classes: Int32Array; chances: Float32Array }[];
  /** For a labeled row, the odds of the likeliest other class against its own, in powers of ten. */
  doubt: Float32Array;
  /** For an unlabeled row, the chance of a class that the labels lack. */
  novelty: Float32Array;
}

export interface GuessingInputs {
  coordinates: Matrix;
  labels: { rows: number[]; classes: Int32Array; classCount: number };
  /** How much each row counts as a part of the pool: a group of duplicates counts once, and a flawed image not at all. */
  presence: Float32Array;
}

const GUESSES_KEPT = 2;
/** The classifier's time grows with the cube of this. */
const LABELS_PER_PART = 1200;
const LEAST_CHANCE = 1e-6;
const SAMPLE_SIZE = 4000;
const ROWS_AT_ONCE = 8192;

export async function guessClasses(inputs: GuessingInputs, seed: number, work: Work): Promise<Guesses> {
  const { coordinates, labels } = inputs;
  const { rows } = coordinates;
  const examples = { ...labels, features: takeRows(coordinates, labels.rows) };
  const guesses: Guesses = {
    likeliest: range(GUESSES_KEPT).map(() => ({
      classes: new Int32Array(rows),
      chances: new Float32Array(rows),
    })),
    doubt: new Float32Array(rows).fill(NaN),
    novelty: new Float32Array(rows).fill(NaN),
  };
  const isLabeled = new Set(labels.rows);
  const unlabeled = range(rows).filter((row) => !isLabeled.has(row));
  const parts = dealIntoParts(labels.classes, seed);
  const judgeFrom = (part: number[]): Promise<KernelClassifier> =>
    fitKernelClassifier(takeExamples(examples, part), new Float32Array(coordinates.columns));
  const teacher = { examples: takeExamples(examples, parts[0]), classifier: await judgeFrom(parts[0]) };
  if (unlabeled.length > 0) await guessUnlabeled(guesses, inputs, teacher, unlabeled, seed, work);

  const advance = work.stage('Checking the labels', labels.rows.length);
  for (const part of parts) {
    const { leftOut } = part === parts[0] ? teacher.classifier : await judgeFrom(part);
    part.forEach((label, place) => {
      const [row, own, chances] = [labels.rows[label], labels.classes[label], rowOf(leftOut, place)];
      noteLikeliest(guesses, row, chances);
      const doubt = Math.log10(
        ((max(chances.filter((_, k) => k !== own)) ?? 0) + LEAST_CHANCE) / (chances[own] + LEAST_CHANCE),
      );
      // Identical files with different labels share a row.
      guesses.doubt[row] = max([guesses.doubt[row], doubt]) ?? doubt;
    });
    await advance(part.length);
  }
  return guesses;
}

async function guessUnlabeled(
  guesses: Guesses,
  { coordinates, presence }: GuessingInputs,
  { examples, classifier }: { examples: Examples; classifier: KernelClassifier },
  rows: number[],
  seed: number,
  work: Work,
): Promise<void> {
  const [pool, weights] = [takeRows(coordinates, rows), valuesAt(presence, rows)];
  const sample = sampleOf(rows.length, SAMPLE_SIZE, seeded(seed, 'guessing sample'));
  const novelty = await estimateNovelty(
    {
      labeled: { ...examples, features: firstColumns(examples.features, MAIN_COMPONENTS) },
      pool: firstColumns(pool, MAIN_COMPONENTS),
      presence: weights,
      sample,
    },
    seeded(seed, 'novelty'),
    work.stage('Looking for new classes', CLUSTERINGS),
  );
  rows.forEach((row, place) => (guesses.novelty[row] = weights[place] > 0 ? novelty[place] : NaN));

  const advance = work.stage('Guessing the classes', rows.length);
  const shares = estimateShares(
    await classifyByKernel(classifier, takeRows(pool, sample)),
    valuesAt(
      weights.map((weight, place) => weight * (1 - novelty[place])),
      sample,
    ),
    [...classifier.shares],
  );
  const factors = shareFactors(shares, classifier.shares);
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const chances = reweighed(
      await classifyByKernel(classifier, sliceRows(pool, start, ROWS_AT_ONCE), advance),
      { factors },
    );
    for (let place = 0; place < chances.rows; place++)
      noteLikeliest(guesses, rows[start + place], rowOf(chances, place));
  }
}

function noteLikeliest({ likeliest }: Guesses, row: number, probabilities: Float32Array): void {
  const left = probabilities.slice();
  for (const { classes, chances } of likeliest) {
    const best = (classes[row] = maxIndex(left));
    chances[row] = left[best];
    left[best] = -1;
  }
}

/** Equal parts with the same mix of classes. The first has every class. */
function dealIntoParts(classes: Int32Array, seed: number): number[][] {
  const parts = range(Math.ceil(classes.length / LABELS_PER_PART)).map((): number[] => []);
  const random = seeded(seed, 'parts');
  for (const rows of rowsByClass(classes)) {
    shuffled(rows, random).forEach((row, place) => parts[place % parts.length].push(row));
  }
  return parts.filter(({ length }) => length > 0);
}
