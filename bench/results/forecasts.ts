// With no test sample, the forecast for as many labels again, beside the accuracy on images that no one chose from.
import { group, mean, range } from 'd3-array';
import { slopeAhead, USUAL_WORTH } from '../../src/main/analysis/results/learning-curve';
import { accuraciesOf } from '../../src/main/analysis/results/scoring';
import { createWork } from '../../src/main/common/control/work';
import { percent } from '../../src/main/common/messages/words';
import { figureBy } from '../../src/main/domain/results/evaluation';
import { estimateAfter } from '../../src/main/domain/results/forecast';
import { Trial } from '../quality/trial';
import { modelOf, order, startsUpTo, wanted } from './model';

const LABELS = {
  'EuroSAT, 2% highways': 400,
  Plankton: 400,
  'CIFAR-10': 400,
  'Caltech-101': 400,
  TrashNet: 400,
  'Clothing tags': 150,
  'CamVid tags': 150,
} as const;
const DRAWS = startsUpTo(20);

export async function measureForecasts(): Promise<void> {
  const rows = [];
  for (const dataset of wanted(Object.keys(LABELS) as (keyof typeof LABELS)[])) {
    const trialOf = await Trial.source(dataset);
    const draws = [];
    for (const seed of range(DRAWS))
      draws.push(
        ...(await forecastsIn(trialOf({ dataset, scenario: 'clean', seed, labeled: LABELS[dataset] }))),
      );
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
  const model = await modelOf(trial.describer, { drawn: labeled, unlabeled: pool });
  const exam = await model.exam(pool);
  const { measure } = exam;
  const curve = {
    metric: model.metric.words.name,
    worth: USUAL_WORTH,
    measure,
    now: figureBy(measure, accuraciesOf(await exam.grade(), model.metric)),
    slope: await slopeAhead(model, exam, createWork()),
    unchosen: model.folds.rows.length,
    chosen: 0,
    awaited: 0,
    pool: pool.length,
  };

  const forecasts = [];
  for (const strategy of ['auto', 'random']) {
    const { bought, left } = await order(trial, strategy, labeled.length);
    const { [measure]: outcome } = await (
      await modelOf(trial.describer, { drawn: labeled, chosen: bought, unlabeled: left })
    ).score(test);
    forecasts.push({ strategy, outcome, ...estimateAfter(curve, labeled.length, strategy) });
  }
  return forecasts;
}
