// The product's model beside release 2's, which had only DINOv2's last class token and made no use of the pool.
import { mean, range, zip } from 'd3-array';
import { randomPicksFor } from '../../src/main/analysis/rehearsal/worth';
import type { Example } from '../quality/example';
import { estimate } from '../quality/gains';
import { cellOf } from '../quality/tables';
import { Trial } from '../quality/trial';
import { modelOf, order, startsUpTo, wanted, type Labels } from './model';

const SETS = [
  'TrashNet',
  'EuroSAT',
  'Plankton',
  'Solar cells',
  'CIFAR-10',
  'NEU-DET',
  'Caltech-101',
  'Aquarium',
] as const;
const STRATEGIES = ['random', 'auto', 'dulo', 'facility'];
const [FEW_LABELS, BATCH] = [200, 200];
const SEEDS = startsUpTo(5);
/** On top of the labels. The last is the whole pool. */
const RANDOM_BATCHES = [0, 200, 400, 700, 1100, 1500, 2500];

export async function measureGains(): Promise<void> {
  const rows = [];
  for (const dataset of wanted(SETS)) {
    const trialOf = await Trial.source(dataset);
    const draws: Awaited<ReturnType<typeof accuraciesIn>>[] = [];
    for (const seed of range(SEEDS))
      draws.push(await accuraciesIn(trialOf({ dataset, scenario: 'clean', seed })));
    const average = (value: (draw: (typeof draws)[number]) => number): number => mean(draws, value) ?? NaN;
    const curve = draws[0].curve.map(([size], place): [number, number] => [
      size,
      average(({ curve: own }) => own[place][1]),
    ]);
    function cellFor(place: number): string {
      const accuracy = average(({ selected }) => selected[place]);
      const { size, isFloor } = randomPicksFor(curve, accuracy);
      return `${accuracy.toFixed(1)} (${isFloor ? '≥ ' : ''}${((size - curve[0][0]) / BATCH).toFixed(1)})`;
    }
    rows.push({
      dataset,
      'release 2': average(({ before }) => before).toFixed(1),
      gain: cellOf(estimate(draws.map(({ before, now }) => now - before))),
      'random, 500 labels': curve[1][1].toFixed(1),
      'the whole pool': curve.at(-1)?.[1].toFixed(1),
      ...Object.fromEntries(STRATEGIES.map((strategy, place) => [strategy, cellFor(place)])),
    });
    console.error(rows.at(-1));
  }
  console.table(rows);
}

/** With classes equal, on images that are in no pool. */
async function accuraciesIn(trial: Trial) {
  const { labeled, pool, test } = trial.sets;
  const scoreOf = async (labels: Labels): Promise<number> =>
    100 * (await (await modelOf(trial.describer, labels)).score(test)).balanced;
  const asBefore = (drawn: Example[]) => scoreOf({ drawn, isPlain: true });

  const [few, others] = [labeled.slice(0, FEW_LABELS), labeled.slice(FEW_LABELS)];
  const sizes = RANDOM_BATCHES.filter((size) => size <= pool.length);
  const accuracies = [];
  for (const size of sizes) accuracies.push(await asBefore([...labeled, ...pool.slice(0, size)]));
  const selected = [];
  for (const strategy of STRATEGIES) {
    const { bought, left } = await order(trial, strategy, BATCH);
    selected.push(await scoreOf({ drawn: labeled, chosen: bought, unlabeled: left }));
  }
  return {
    before: await asBefore(few),
    now: await scoreOf({ drawn: few, unlabeled: [...others, ...pool] }),
    selected,
    curve: zip(
      sizes.map((size) => labeled.length + size),
      accuracies,
    ),
  };
}
