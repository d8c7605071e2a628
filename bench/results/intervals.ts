// From 300 labels, or 150 of tags, an order has 200 selected images. The truth is the accuracy on all that was not selected from.
import { bin, flatGroup, mean, range, sum } from 'd3-array';
import { accuraciesOf, standInsFor, type Graded, type Mark } from '../../src/main/analysis/results/scoring';
import { percent } from '../../src/main/common/messages/words';
import { seeded, integerBelow } from '../../src/main/compute/random';
import { figureBy, type Accuracies } from '../../src/main/domain/results/evaluation';
import { Measure } from '../../src/main/domain/results/forecast';
import { Trial } from '../quality/trial';
import { modelOf, order, startsUpTo, wanted } from './model';

const POOLS = {
  'Caltech-101': 2500,
  TrashNet: 1200,
  'CIFAR-10': 1500,
  'EuroSAT, 2% highways': 2000,
  Plankton: 2500,
  'Solar cells, 4% defective': 700,
  'Clothing tags': 350,
  'CamVid tags': 350,
} as const;
const [STARTS, SAMPLES] = [startsUpTo(10), 20];
const [BUDGET, TEST_SAMPLE] = [200, 100];

export async function measureIntervals(): Promise<void> {
  const rows = [];
  for (const dataset of wanted(Object.keys(POOLS) as (keyof typeof POOLS)[])) {
    const trialOf = await Trial.source(dataset);
    const starts = [];
    for (const seed of range(STARTS))
      starts.push(await figuresIn(trialOf({ dataset, scenario: 'clean', seed, pool: POOLS[dataset] })));
    const figures = starts.flatMap((start) => start.figures);
    for (const [measure, basis, own] of flatGroup(
      figures,
      (one) => one.measure,
      (one) => one.basis,
    )) {
      const average = (value: (figure: (typeof own)[number]) => number): string =>
        percent(mean(own, value) ?? 0);
      rows.push({
        dataset,
        measure,
        basis,
        truth: average(({ truth }) => truth),
        stated: average(({ accuracy }) => accuracy),
        'interval holds': average(({ low, high, truth }) => Number(low <= truth && truth <= high)),
        width: average(({ low, high }) => high - low),
        'calibration error': percent(mean(starts, ({ calibration }) => calibration) ?? 0),
      });
    }
  }
  console.table(rows);
}

async function figuresIn(trial: Trial) {
  const { labeled, test } = trial.sets;
  const { bought, left } = await order(trial, 'auto', BUDGET);
  const model = await modelOf(trial.describer, { drawn: labeled, chosen: bought, unlabeled: left });
  const { outcomes, ...truths } = await model.score(test);

  const { onLabels, ...exam } = await model.exam(left, test);
  const { scored: unseen, untried } = await exam.grade();
  const figuresOf = (scored: Graded[], standIns: Mark[] = []): Accuracies =>
    accuraciesOf({ scored, standIns, untried }, model.metric);
  const stated: [basis: string, Accuracies][] = [
    ['labels as they are', figuresOf(onLabels.map((one) => ({ ...one, weight: 1 })))],
    ['weighed labels', figuresOf(onLabels)],
  ];
  for (const draw of range(SAMPLES)) {
    // With replacement, as from a pool without end. Drawing from these few without would flatter the interval.
    const random = seeded(trial.setting.seed, 'test sample', draw);
    const scored = range(TEST_SAMPLE).map(() => unseen[integerBelow(unseen.length, random)]);
    stated.push(['test sample', figuresOf(scored, standInsFor(scored, onLabels, model.metric))]);
  }
  return {
    calibration: calibrationError(outcomes),
    figures: Measure.options.flatMap((measure) =>
      stated.map(([basis, figures]) => ({
        measure,
        basis,
        truth: truths[measure],
        ...figureBy(measure, figures),
      })),
    ),
  };
}

/** The mean gap between confidence and accuracy, over ten bands of confidence. */
function calibrationError(outcomes: Record<'confidence' | 'right', number>[]): number {
  const bands = bin<(typeof outcomes)[number], number>()
    .value(({ confidence }) => confidence)
    .domain([0, 1])
    .thresholds(10)(outcomes);
  return (
    sum(bands, (own) => Math.abs(sum(own, ({ confidence, right }) => confidence - right))) / outcomes.length
  );
}
