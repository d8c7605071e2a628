import { ABLATIONS, type Step } from '../ablations';
import { estimate, leadsOf } from '../gains';
import { AUTO, comparisonsOf, type Comparison } from '../plan';
import { perform } from '../runs';
import { cellOf, nameOf, table } from '../tables';
import type { Method } from '../trial';
import { writePage } from './page';

/** Without coverage, what is left is much like `margin`. */
const STEPS: Record<string, Method> = {
  Coverage: { strategy: 'margin' },
  ...Object.fromEntries(
    (Object.keys(ABLATIONS) as Step[]).map((step) => [
      step[0].toUpperCase() + step.slice(1),
      { ...AUTO, without: step },
    ]),
  ),
};
const METHODS = [AUTO, ...Object.values(STEPS)];

const LABELED = [
  ...comparisonsOf(['TrashNet'], ['clean', 'unseen classes', 'dominant class'], METHODS),
  ...comparisonsOf(['Caltech-101, tuning half'], ['clean'], METHODS),
  ...comparisonsOf(['fashion'], ['imbalanced', 'noisy', 'unseen classes'], METHODS),
  ...comparisonsOf(['cifar10'], ['clean'], METHODS),
];
const IN_PROPORTION: Method = { ...AUTO, options: { aim: 'pool' } };
const UNLABELED = [
  ...comparisonsOf(['TrashNet'], ['clean', 'one scene'], [AUTO, IN_PROPORTION], 0),
  ...comparisonsOf(['Caltech-101, tuning half'], ['clean'], [AUTO, IN_PROPORTION], 0),
];
const SMALL_BLOCKS: Method = { ...AUTO, blockSize: 300 };
const BLOCKS = comparisonsOf(['Caltech-101', 'TrashNet'], ['clean'], [AUTO, SMALL_BLOCKS]);

function lossTable(comparisons: Comparison[], variants: Record<string, Method>): string {
  return table(
    ['Pool', ...Object.keys(variants)],
    comparisons.map((comparison) => [
      nameOf(comparison),
      ...Object.values(variants).map((method) => cellOf(estimate(leadsOf(comparison, AUTO, method)))),
    ]),
  );
}

export async function writeStepsPage(): Promise<string> {
  await perform([...LABELED, ...UNLABELED, ...BLOCKS]);
  return writePage(
    'steps.md',
    `# What each step of auto gains

\`npm run bench:quality\` writes this page. A cell is the points of accuracy by which \`auto\` leads itself without that
step, with the standard error. For coverage, it is the lead over \`margin\`. The sets in small letters
have the built-in features, and the others DINOv2's.

${lossTable(LABELED, STEPS)}

With no labels:

${lossTable(UNLABELED, { Rarity: IN_PROPORTION })}

These pools are compared whole. This is what they would lose in blocks of a fifth or an eighth of their size:

${lossTable(BLOCKS, { 'Blocks of 300': SMALL_BLOCKS })}
`,
  );
}
