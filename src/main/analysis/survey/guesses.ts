import { max, range } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import type { Work } from '../../common/control/work';
import { firstColumns, takeRows, valuesAt, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { thinByClass } from '../../learning/examples/split';
import { MAIN_COMPONENTS } from '../../learning/geometry/embedding';
import { estimateNovelty } from '../../learning/geometry/novelty';
import { emptyGuesses, placeGuesses } from '../../learning/heads/guesses';
import type { FitHead, Guesses } from '../../learning/heads/head';

/** What the labels suggest of each row. A labeled row's guesses come from the other labels. */
export interface SurveyGuesses extends Guesses {
  /** For a labeled row, the odds against its label, in powers of ten. */
  suspicions: Float32Array;
  /** For an unlabeled row, the chance of a class that the labels lack. */
  novelty: Float32Array;
}

export interface GuessingInputs {
  fitHead: FitHead;
  coordinates: Matrix;
  labels: Omit<Examples, 'features'> & { rows: number[] };
  /** How much each row counts as a part of the pool: a group of duplicates counts once, and a flawed image not at all. */
  presence: Float32Array;
}

const ROWS_AT_ONCE = 1024;
const SAMPLE_SIZE = 4000;
const LABELED_SAMPLE_SIZE = 1200;

export async function guessClasses(inputs: GuessingInputs, seed: number, work: Work): Promise<SurveyGuesses> {
  const { fitHead, coordinates, labels, presence } = inputs;
  const examples = { ...labels, features: takeRows(coordinates, labels.rows) };
  const steering = { centre: new Float32Array(coordinates.columns), random: seeded(seed, 'teacher') };
  const head = await fitHead(examples, { steering });
  const guesses: SurveyGuesses = {
    ...emptyGuesses(coordinates.rows, (await head.guessExamples([0])).classes.length),
    suspicions: new Float32Array(coordinates.rows).fill(NaN),
    novelty: new Float32Array(coordinates.rows).fill(NaN),
  };

  const isLabeled = new Set(labels.rows);
  const unlabeled = range(coordinates.rows).filter((row) => !isLabeled.has(row));
  if (unlabeled.length > 0) {
    const [features, present] = [takeRows(coordinates, unlabeled), valuesAt(presence, unlabeled)];
    const sample = sampleOf(unlabeled.length, SAMPLE_SIZE, seeded(seed, 'guessing sample'));
    const known = takeExamples(
      examples,
      thinByClass(labels.targets, LABELED_SAMPLE_SIZE, seeded(seed, 'labeled sample')),
    );
    const novelty = await estimateNovelty(
      {
        labeled: { ...known, features: firstColumns(known.features, MAIN_COMPONENTS) },
        pool: firstColumns(features, MAIN_COMPONENTS),
        presence: present,
        sample,
      },
      seed,
      work,
    );
    unlabeled.forEach((row, place) => (guesses.novelty[row] = present[place] > 0 ? novelty[place] : NaN));
    const weights = present.map((weight, place) => weight * (1 - novelty[place]));
    const advance = work.stage('Guessing the classes', unlabeled.length);
    placeGuesses(guesses, unlabeled, await head.guess({ features, weights, sample }, advance));
  }

  const advance = work.stage('Checking the labels', labels.rows.length);
  for (const part of chunksOf(range(labels.rows.length), ROWS_AT_ONCE)) {
    const [own, rows] = [await head.guessExamples(part), part.map((label) => labels.rows[label])];
    placeGuesses(guesses, rows, own);
    // Identical files with different labels share a row.
    rows.forEach(
      (row, place) =>
        (guesses.suspicions[row] = max([guesses.suspicions[row], own.suspicions[place]]) ?? NaN),
    );
    await advance(part.length);
  }
  return guesses;
}
