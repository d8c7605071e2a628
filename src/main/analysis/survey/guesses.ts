import { max, maxIndex, range } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import type { Work } from '../../common/control/work';
import { firstColumns, rowOf, takeRows, valuesAt, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { classesOfRow, takeExamples, type Examples } from '../../learning/examples/examples';
import { thinByClass } from '../../learning/examples/split';
import { MAIN_COMPONENTS } from '../../learning/geometry/embedding';
import { CLUSTERINGS, estimateNovelty } from '../../learning/geometry/novelty';
import { leftOutScores } from '../../learning/heads/kernel-classifier';
import { chancesOf, judgePool, trainTeacher, type Teacher } from '../../learning/heads/teacher';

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
  labels: Omit<Examples, 'features'> & { rows: number[] };
  /** How much each row counts as a part of the pool: a group of duplicates counts once, and a flawed image not at all. */
  presence: Float32Array;
}

const GUESSES_KEPT = 2;
const LABELS_AT_ONCE = 1024;
const LEAST_CHANCE = 1e-6;
const SAMPLE_SIZE = 4000;
const LABELED_SAMPLE_SIZE = 1200;

export async function guessClasses(inputs: GuessingInputs, seed: number, work: Work): Promise<Guesses> {
  const { coordinates, labels } = inputs;
  const { rows } = coordinates;
  const examples = {
    classes: labels.classes,
    classCount: labels.classCount,
    features: takeRows(coordinates, labels.rows),
  };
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
  const teacher = await trainTeacher(
    examples,
    new Float32Array(coordinates.columns),
    seeded(seed, 'teacher'),
  );
  if (unlabeled.length > 0)
    await guessUnlabeled(guesses, inputs, { examples, teacher }, unlabeled, seed, work);

  const advance = work.stage('Checking the labels', labels.rows.length);
  for (const part of chunksOf(range(labels.rows.length), LABELS_AT_ONCE)) {
    const leftOut = await chancesOf(await leftOutScores(teacher, examples, part), teacher);
    part.forEach((label, place) => {
      const [row, chances] = [labels.rows[label], rowOf(leftOut, place)];
      const own = [labels.classes[label], ...classesOfRow(labels, label)];
      noteLikeliest(guesses, row, chances);
      const doubt = Math.log10(
        ((max(chances.filter((_, k) => !own.includes(k))) ?? 0) + LEAST_CHANCE) /
          ((max(own, (k) => chances[k]) ?? 0) + LEAST_CHANCE),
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
  { examples, teacher }: { examples: Examples; teacher: Teacher },
  rows: number[],
  seed: number,
  work: Work,
): Promise<void> {
  const [pool, weights] = [takeRows(coordinates, rows), valuesAt(presence, rows)];
  const sample = sampleOf(rows.length, SAMPLE_SIZE, seeded(seed, 'guessing sample'));
  const known = takeExamples(
    examples,
    thinByClass(examples.classes, LABELED_SAMPLE_SIZE, seeded(seed, 'labeled sample')),
  );
  const novelty = await estimateNovelty(
    {
      labeled: { ...known, features: firstColumns(known.features, MAIN_COMPONENTS) },
      pool: firstColumns(pool, MAIN_COMPONENTS),
      presence: weights,
      sample,
    },
    seeded(seed, 'novelty'),
    work.stage('Looking for new classes', CLUSTERINGS),
  );
  rows.forEach((row, place) => (guesses.novelty[row] = weights[place] > 0 ? novelty[place] : NaN));

  const { classes, chances } = await judgePool(
    teacher,
    { features: pool, weights: weights.map((weight, place) => weight * (1 - novelty[place])), sample },
    work.stage('Guessing the classes', rows.length),
  );
  guesses.likeliest.forEach((guess, rank) =>
    rows.forEach((row, place) => {
      guess.classes[row] = classes[rank][place];
      guess.chances[row] = chances[rank][place];
    }),
  );
}

function noteLikeliest({ likeliest }: Guesses, row: number, probabilities: Float32Array): void {
  const left = probabilities.slice();
  for (const { classes, chances } of likeliest) {
    const best = (classes[row] = maxIndex(left));
    chances[row] = left[best];
    left[best] = -1;
  }
}
