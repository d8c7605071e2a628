// From 300 labels, a tenth of the pool is bought. Then an audit lets the model label what it can, and people do the rest.
import { group, mean, range, sum } from 'd3-array';
import {
  surestFirst,
  allowanceOf,
  bestAuditSize,
  expectedSaving,
  certify,
} from '../../src/main/analysis/results/certificate';
import { percent } from '../../src/main/common/words';
import { valuesAt } from '../../src/main/compute/matrix';
import { sampleOf, seeded } from '../../src/main/compute/random';
import type { Predictions } from '../../src/main/learning/predictor';
import { Trial } from '../quality/trial';
import { modelOf, order } from './model';

const POOLS = { 'Caltech-101': 4900, TrashNet: 2227, 'CIFAR-10': 2700 };
const [STARTS, AUDITS] = [10, 20];
const ERRORS = [0.05, 0.02];

export async function measureAudits(): Promise<void> {
  const rows = [];
  for (const [dataset, pool] of Object.entries(POOLS) as [keyof typeof POOLS, number][]) {
    const trialOf = await Trial.source(dataset);
    for (const strategy of ['auto', 'margin', 'random']) {
      const outcomes = [];
      for (const seed of range(STARTS)) {
        const trial = trialOf({ dataset, scenario: 'clean', seed, pool });
        const { bought, left } = await order(trial, strategy, Math.round(pool / 10));
        const predictions = await (await modelOf(trial, [...trial.sets.labeled, ...bought])).predict(left);
        outcomes.push(...ERRORS.flatMap((maxError) => audits(predictions, maxError, seed)));
      }
      for (const [maxError, own] of group(outcomes, ({ maxError }) => maxError)) {
        rows.push({
          dataset,
          strategy,
          maxError,
          orders: own.length,
          audit: Math.round(mean(own, ({ size }) => size) ?? 0),
          'people label': percent(1 - (mean(own, ({ labeled }) => labeled) ?? 0) / pool),
          foretold: percent(1 - (mean(own, ({ foretold }) => foretold) ?? 0) / pool),
          'promise breaks': percent(mean(own, ({ isBroken }) => Number(isBroken)) ?? 0),
        });
      }
    }
  }
  console.table(rows);
}

function audits(
  { margins, confidences, isRight }: Predictions & { isRight: boolean[] },
  maxError: number,
  seed: number,
) {
  const surest = surestFirst(margins);
  const terms = { population: surest.length, allowance: allowanceOf(maxError, surest.length) };
  const chances = valuesAt(confidences, surest);
  const size = bestAuditSize(terms, chances);
  const foretold = expectedSaving(terms, size, chances);
  const isWrong = (place: number): boolean => !isRight[surest[place]];

  return range(AUDITS).map((draw) => {
    const audited = new Set(sampleOf(surest.length, size, seeded(seed, 'audit', draw)));
    const { head, mostWrong } = certify(
      terms,
      size,
      [...audited].filter(isWrong).sort((a, b) => a - b),
    );
    const labeled = range(head).filter((place) => !audited.has(place));
    const wrong = sum(labeled, (place) => Number(isWrong(place)));
    return { maxError, size, foretold, labeled: labeled.length, isBroken: wrong > mostWrong };
  });
}
