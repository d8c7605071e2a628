// From 400 labels and no test sample, the forecast for 400 more, beside the accuracy on images that no one chose from.
import { group, mean, range } from 'd3-array';
import { shareRight, withClassesEqual } from '../../src/main/analysis/results/accuracy';
import { slopeAhead } from '../../src/main/analysis/results/learning-curve';
import { accuraciesOf } from '../../src/main/analysis/results/scoring';
import { createWork } from '../../src/main/common/control/work';
import { percent } from '../../src/main/common/messages/words';
import { figureBy } from '../../src/main/domain/results/evaluation';
import { estimateAfter } from '../../src/main/domain/results/forecast';
import { Trial } from '../quality/trial';
import { modelOf, order } from './model';

const DATASETS = ['EuroSAT, 2% highways', 'Plankton', 'CIFAR-10', 'Caltech-101', 'TrashNet'] as const;
const LABELS = 400;
const DRAWS = 20;

export async function measureForecasts(): Promise<void> {
  const rows = [];
  for (const dataset of DATASETS) {
    const trialOf = await Trial.source(dataset);
    const draws = [];
    for (const seed of range(DRAWS))
      draws.push(...(await forecastsIn(trialOf({ dataset, scenario: 'clean', seed, labeled: LABELS }))));
    for (const [strategy, own] of group(draws, ({ strategy }) => strategy)) {
      const average = (value: (draw: (typeof own)[number]) => number): string =>
        percent(mean(own, value) ?? 0);
      rows.push({
        dataset,
        strategy,
        outcome: average(({ outcome }) => outcome),
        forecast: average(({ accuracy }) => accuracy),
        'mean miss': average(({ accuracy, outcome }) => Math.abs(accuracy - outcome)),
        'range holds': average(({ low, high, outcome }) => Number(low <= outcome && outcome <= high)),
        width: average(({ low, high }) => high - low),
      });
    }
  }
  console.table(rows);
}

async function forecastsIn(trial: Trial) {
  const { labeled, pool, test } = trial.sets;
  const { examples, study, ...model } = await modelOf(trial.describer, { drawn: labeled });
  const exam = await model.exam(pool);
  const { measure } = exam;
  const curve = {
    measure,
    now: figureBy(measure, accuraciesOf(await exam.grade())),
    slope: await slopeAhead(examples, study, exam, createWork()),
    unchosen: study.distinct.length,
    chosen: 0,
    awaited: 0,
    pool: pool.length,
  };

  const forecasts = [];
  for (const strategy of ['auto', 'random']) {
    const { bought } = await order(trial, strategy, LABELS);
    const outcomes = await (await modelOf(trial.describer, { drawn: labeled, chosen: bought })).predict(test);
    const outcome = shareRight(measure === 'balanced' ? withClassesEqual(outcomes) : outcomes);
    forecasts.push({ strategy, outcome, ...estimateAfter(curve, LABELS, strategy) });
  }
  return forecasts;
}
