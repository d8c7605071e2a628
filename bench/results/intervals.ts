// From 300 labels, an order has a test sample and 200 selected images. The truth is the accuracy on all that was not selected from.
import { bin, mean, range, sum } from 'd3-array';
import { accuracyOf } from '../../src/main/analysis/results/scoring';
import { percent } from '../../src/main/common/words';
import { seeded, integerBelow } from '../../src/main/compute/random';
import { Trial } from '../quality/trial';
import { modelOf, order } from './model';

const DATASETS = ['Caltech-101', 'TrashNet', 'CIFAR-10'] as const;
const [STARTS, SAMPLES] = [10, 40];
const [BUDGET, TEST_SAMPLE] = [200, 100];

export async function measureIntervals(): Promise<void> {
  const rows = [];
  for (const dataset of DATASETS) {
    const trialOf = await Trial.source(dataset);
    const [orders, starts] = [[], []] as [
      Record<'holds' | 'width', number>[],
      Record<'truth' | 'calibration', number>[],
    ];
    for (const seed of range(STARTS)) {
      const trial = trialOf({ dataset, scenario: 'clean', seed });
      const { labeled, test } = trial.sets;
      const model = await modelOf(trial, [...labeled, ...(await order(trial, 'auto', BUDGET)).bought]);
      const { isRight, confidences } = await model.predict(test);
      const truth = mean(isRight, Number) ?? 0;
      starts.push({ truth, calibration: calibrationError(confidences, isRight) });

      for (const draw of range(SAMPLES)) {
        // With replacement, as from a pool without end. Drawing from these few without would flatter the interval.
        const random = seeded(seed, 'test sample', draw);
        const graded = range(TEST_SAMPLE).map(() => ({
          label: 'true',
          predicted: String(isRight[integerBelow(test.length, random)]),
        }));
        const { low, high } = accuracyOf(graded);
        orders.push({ holds: Number(low <= truth && truth <= high), width: high - low });
      }
    }
    rows.push({
      dataset,
      orders: orders.length,
      accuracy: percent(mean(starts, ({ truth }) => truth) ?? 0),
      'interval holds': percent(mean(orders, ({ holds }) => holds) ?? 0),
      width: percent(mean(orders, ({ width }) => width) ?? 0),
      'calibration error': percent(mean(starts, ({ calibration }) => calibration) ?? 0),
    });
  }
  console.table(rows);
}

/** The mean gap between confidence and accuracy, over ten bands of confidence. */
function calibrationError(confidences: Float32Array, isRight: boolean[]): number {
  const bands = bin<number, number>()
    .value((row) => confidences[row])
    .domain([0, 1])
    .thresholds(10)(range(isRight.length));
  return (
    sum(bands, (rows) => Math.abs(sum(rows, (row) => confidences[row] - Number(isRight[row])))) /
    isRight.length
  );
}
