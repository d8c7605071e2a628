import { mean, range } from 'd3-array';
import { meanGain } from '../gains';
import { AUTO, comparisonsOf, named, type Comparison } from '../plan';
import { recall } from '../results';
import { batchesKey, perform } from '../runs';
import { noiseOf } from '../scenarios';
import { cellOf, clearLosses, gainTable, nameOf, table } from '../tables';
import { Trial, type Method } from '../trial';
import { writePage } from './page';

const IMAGE_SETS = ['mnist', 'usps', 'cifar10', 'fashion', 'trashnet'] as const;
const SCENARIOS = [
  'clean',
  'imbalanced',
  'long tail',
  'noisy',
  'graded noise',
  'unseen classes',
  'duplicates',
  'mixed',
] as const;
const METHODS = named('auto', 'dulo', 'facility');
const POOL_AIM: Method = { ...AUTO, options: { aim: 'pool' } };

const MAIN = [
  ...comparisonsOf(IMAGE_SETS, SCENARIOS, METHODS),
  ...comparisonsOf(['australian'], ['clean'], METHODS),
];
const withMoreSeeds = (comparison: Comparison): Comparison =>
  comparison.setting.dataset === 'mnist' ? { ...comparison, seeds: 10 } : comparison;
/** The gains that `auto` is held to on MNIST. */
const FLOORS = { clean: 0.6, imbalanced: 0.5, noisy: 0.8, duplicates: 1, mixed: 0.5, 'long tail': 0 };
const HELD = comparisonsOf(['mnist'], Object.keys(FLOORS) as (keyof typeof FLOORS)[], [AUTO]).map(
  withMoreSeeds,
);
const AIMS = comparisonsOf(IMAGE_SETS, ['long tail'], [AUTO, POOL_AIM]).map(withMoreSeeds);
const NOISY = [300, undefined].flatMap((labeled) => comparisonsOf(['fashion'], ['noisy'], METHODS, labeled));
const OTHER_TARGETS = comparisonsOf(['usps'], ['imbalanced', 'noisy'], METHODS).map(
  (comparison): Comparison => ({ ...comparison, target: 'svm' }),
);

export async function writeBuiltInPage(): Promise<string> {
  await perform([...MAIN, ...HELD, ...AIMS, ...NOISY, ...OTHER_TARGETS]);
  return writePage(
    'built-in.md',
    `# Quality on the built-in features

\`npm run bench:quality\` writes this page. The strategies and the target see pixels, or for TrashNet its colours, edges and
texture. A cell reads as [on photographs](README.md#points-of-accuracy-over-random). Australian has ten seeds,
and the others three.

${gainTable(MAIN)}

${clearLosses(MAIN)}

## The floors on MNIST

Over ten seeds.

${table(
  ['Pool', 'Floor', 'auto'],
  HELD.map((comparison, place) => [
    comparison.setting.scenario,
    Object.values(FLOORS)[place].toFixed(1),
    cellOf(meanGain(comparison, AUTO)),
  ]),
)}

## Aiming for the classes or for the pool

MNIST has ten seeds here too.

${table(
  [
    'Long tail',
    'Aim classes, on classes',
    'Aim classes, on the pool',
    'Aim pool, on classes',
    'Aim pool, on the pool',
  ],
  AIMS.map((comparison) => [
    comparison.setting.dataset,
    ...comparison.methods.flatMap((method) =>
      (['classes', 'pool'] as const).map((score) => cellOf(meanGain(comparison, method, score))),
    ),
  ]),
)}

## Noise among the first 300 picks

The pool is Fashion-MNIST, of which 75% is noisy.

${await noiseTable()}

## An SVM as the target

At the middle budget.

${table(
  ['Pool', ...METHODS.map(({ strategy }) => strategy)],
  OTHER_TARGETS.map((comparison) => [
    nameOf(comparison),
    ...METHODS.map((method) => cellOf(meanGain(comparison, method))),
  ]),
)}
`,
  );
}

async function noiseTable(): Promise<string> {
  const source = await Trial.source('fashion');
  return table(
    ['Labels', ...METHODS.map(({ strategy }) => strategy)],
    NOISY.map(({ setting, seeds }) => {
      const trials = range(seeds).map((seed) => source({ ...setting, seed }));
      const noisyShare = (trial: Trial, method: Method): number | undefined =>
        mean(
          recall<number[][]>(batchesKey({ setting: trial.setting, method }))
            ?.at(-1)
            ?.slice(0, 300) ?? [],
          (row) => Number(noiseOf(trial.sets.pool[row]) > 0),
        );
      return [
        trials[0].sets.labeled.length,
        ...METHODS.map(
          (method) => `${(100 * (mean(trials, (trial) => noisyShare(trial, method)) ?? NaN)).toFixed(1)}%`,
        ),
      ];
    }),
  );
}
