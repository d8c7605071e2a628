import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mean, range, sum } from 'd3-array';
import type { DatasetName } from '../datasets';
import { gainCurves } from '../charts';
import { gainsByBudget } from '../gains';
import { AUTO, comparisonsOf, named, type Comparison } from '../plan';
import { remember } from '../results';
import { perform } from '../runs';
import { cellOf, clearLosses, gainTable, table } from '../tables';
import { Trial } from '../trial';
import { MORE_RANDOM, worthOf } from '../worth';
import { FOLDER, writePage } from './page';

const JUDGING = ['Caltech-101, judging half', 'Aquarium', 'NEU-DET', 'Solar cells'] as const;
const TUNING = ['Caltech-101, tuning half', 'TrashNet', 'CIFAR-10', 'EuroSAT', 'Plankton'] as const;
const ALL = [...JUDGING, ...TUNING, 'Caltech-101'] as const;
const FOR_SCENARIOS = ['Caltech-101, judging half', 'CIFAR-10', 'Aquarium', 'NEU-DET', 'TrashNet'] as const;

const WITH_LABELS = named(
  'auto',
  'dulo',
  'facility',
  'herding',
  'maxherding',
  'typiclust',
  'fass',
  'badge',
  'glister',
  'margin',
  'kcenter',
);
const WITHOUT = named('auto', 'facility', 'maxherding', 'typiclust', 'kcenter');

const LABELED = comparisonsOf(ALL, ['clean'], [...WITH_LABELS, ...MORE_RANDOM]);
const UNLABELED = comparisonsOf(ALL, ['clean'], WITHOUT, 0);
const SCENARIOS = comparisonsOf(
  FOR_SCENARIOS,
  ['unseen classes', 'dominant class'],
  named('auto', 'dulo', 'facility'),
);
const DOMINATED = comparisonsOf(
  FOR_SCENARIOS,
  ['one scene', 'dominant class'],
  [...WITHOUT, { ...AUTO, options: { aim: 'rare' } }],
  0,
);

const bySet = ({ setting }: Comparison): string => setting.dataset;

export async function writePhotographsPage(): Promise<string> {
  await perform([...LABELED, ...UNLABELED, ...SCENARIOS, ...DOMINATED]);
  await writeFile(join(FOLDER, 'gains.svg'), await gainCurves(LABELED));
  return writePage(
    'README.md',
    `# Quality on photographs

\`npm run bench:quality\` writes this page, and docs/benchmarks.md has its method. Other pages have
[the features](features.md), [what each step of \`auto\` gains](steps.md), [the built-in features](built-in.md),
[junk](junk.md), [DULO's models and the rivals' peers](rivals.md) and [two smaller studies](studies.md).

The judging half of Caltech-101's classes, Aquarium and NEU-DET only judge. The solar cells changed the rule for blur, and
the others had a part in tuning, with other seeds. The whole of Caltech-101 has both halves. A batch is judged by an outside model, a logistic
regression on DINOv2's class token.

## How many random labels a batch is worth

There are 300 labels already. The figure is a multiple of the batch's size, in the mean over batches of 100, 200 and 400.
"≥" marks one in which a batch
did better than labeling the whole pool, and was counted as worth only the pool. Where random's curve is nearly flat, a
small gain is worth many labels, and the figure is rough.

${worthTable()}

## Points of accuracy over random

Every class counts equally. A cell is the mean over the three budgets, with its standard error over five seeds. Bold
marks the best of a row.

### With 300 labels

${gainTable(LABELED, { methods: WITH_LABELS, rowName: bySet })}

${clearLosses(LABELED)}

![Gain over random against the budget, for each set](gains.svg)

### With no labels

${gainTable(UNLABELED, { methods: WITHOUT, rowName: bySet })}

${clearLosses(UNLABELED)}

### With 300 labels that lack classes, or a pool that one class fills

${gainTable(SCENARIOS)}

${clearLosses(SCENARIOS)}

### The first 100 picks, with no labels and 70% of the pool in one class

${table(
  ['Pool', ...DOMINATED[0].methods.map(({ strategy, options }) => (options ? '`--aim rare`' : strategy))],
  DOMINATED.map((comparison) => [
    `${bySet(comparison)}, ${comparison.setting.scenario}`,
    ...comparison.methods.map((method) => cellOf(gainsByBudget(comparison, method)[0])),
  ]),
)}

## Finding a class that is 1% of the pool

It has one labeled example, beside 300 labels of the other classes. A cell is how many times a random batch's expected
count the batch has of it, over ten draws of the class. The pool has only about 15, which bounds the larger batches.

${await wantTable()}
`,
  );
}

function worthTable(): string {
  const cell = (comparison: Comparison, strategy: string): string => {
    const { times, isFloor } = worthOf(comparison, { strategy });
    return `${isFloor ? '≥ ' : ''}${times.toFixed(1)}`;
  };
  const strategies = ['auto', 'dulo', 'facility', 'maxherding', 'typiclust', 'margin'];
  return table(
    ['Pool', ...strategies],
    LABELED.map((comparison) => [
      bySet(comparison),
      ...strategies.map((strategy) => cell(comparison, strategy)),
    ]),
  );
}

async function wantTable(): Promise<string> {
  const rows: string[][] = [];
  for (const dataset of FOR_SCENARIOS) {
    const multiples = await remember(['auto', 'finds', dataset], () => findsIn(dataset));
    rows.push([dataset, ...multiples.map((times) => times.toFixed(1))]);
  }
  return table(
    ['Pool', '`--want`, 25 picks', '50', '100', '`--aim rare`, 100 picks', 'The default aim'],
    rows,
  );
}

async function findsIn(dataset: DatasetName): Promise<number[]> {
  const source = await Trial.source(dataset);
  const draws: number[][] = [];
  for (const seed of range(10)) {
    const trial = source({ dataset, scenario: 'one example', seed });
    const { labeled, pool } = trial.sets;
    const { label } = labeled[labeled.length - 1];
    const batches = [
      ...(await trial.batches({ ...AUTO, options: { want: [String(label)] }, budgets: [25, 50, 100] })),
      ...(await trial.batches({ ...AUTO, options: { aim: 'rare' }, budgets: [100] })),
      ...(await trial.batches({ ...AUTO, budgets: [100] })),
    ];
    draws.push(
      batches.map((batch) => sum(batch, (row) => Number(pool[row].label === label)) / (0.01 * batch.length)),
    );
  }
  return draws[0].map((_, column) => mean(draws, (draw) => draw[column]) ?? NaN);
}
