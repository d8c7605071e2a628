// Killamsetty et al. 2021, "GLISTER: Generalization based Data Subset Selection for Efficient and Robust Learning".
import { maxIndex, range, sort } from 'd3-array';
import { perRow, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { distributionsOf, takeExamples, type Examples } from '../../learning/examples/examples';
import { splitByClass } from '../../learning/examples/split';
import { fitClassifier, type Classifier } from '../../learning/linear/classifier';
import { taylorStepper } from '../../learning/linear/taylor-gain';
import { examplesOf, poolProbabilities, requireOneClassEach } from '../labels';
import type { Scored, Strategy } from '../strategy';

/** The gains are estimated again after this many picks, or this share of those so far. */
const ROUND = { picks: 10, share: 0.05 };

/** Greedy on how much a gradient step on an item's likeliest label would raise the likelihood of held-out labels. */
export const glister: Strategy = {
  async prepare(selection) {
    const { labeled, pool, seed, work } = selection;
    requireOneClassEach(labeled, 'GLISTER');
    const examples = await examplesOf(labeled);
    const { train, validation } = splitByClass(labeled.targets, Infinity, seeded(seed, 'split'));
    const classifier = await fitClassifier(
      takeExamples(examples, train),
      work.stage('Training a classifier'),
    );
    const probabilities = await poolProbabilities(selection, classifier);
    const guesses = distributionsOf({
      targets: Array.from(
        perRow(probabilities, (row) => maxIndex(row)),
        (label) => [label],
      ),
      classCount: labeled.classCount,
    });
    const errors = { ...guesses, data: guesses.data.map((guess, i) => guess - probabilities.data[i]) };
    return byTaylorGain(classifier, await pool.features(), errors, takeExamples(examples, validation));
  },
};

async function* byTaylorGain(
  classifier: Classifier,
  features: Matrix,
  errors: Matrix,
  validation: Examples,
): AsyncGenerator<Scored> {
  const stepper = await taylorStepper(classifier, features, errors, validation);
  for (let left = range(features.rows); left.length > 0;) {
    const gains = await stepper.gains();
    left = sort(left, (item) => -gains[item]);
    const round = left.splice(0, Math.max(ROUND.picks, ROUND.share * (features.rows - left.length)));
    yield* round.map((index) => ({ index, gain: gains[index] }));
    await stepper.stepOn(round);
  }
}
