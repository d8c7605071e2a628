import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { correlation } from '../support/statistics';
import { gainCurves, noisePlot, proxyPlot } from './charts';
import { MAIN, PRETRAINED } from './plan';
import { remember } from './results';
import { againstPeers, noiseByRank, proxyScores, solvers } from './studies';
import {
  ablationTable,
  aimTable,
  blockTable,
  clearLosses,
  gainTable,
  peerTable,
  solverTable,
  targetTable,
} from './tables';
import { Trial } from './trial';

const FOLDER = join(import.meta.dirname, '../../docs/quality');

/** Does the studies, and writes the page of results with its charts. Returns the page's path. */
export async function writeReport(): Promise<string> {
  const mnist = await Trial.source('mnist');
  const proxies = await remember(['studies', 'proxies'], () => proxyScores(mnist));
  const [logistic, cnn] = [proxies.logistic, proxies.cnn].map((scores) =>
    correlation(scores, proxies.lenet).toFixed(2),
  );

  const page = `# Quality: the results

\`npm run bench:quality\` writes this page. [Benchmarks](../benchmarks.md#quality) has its method, and
[another page](dinov2.md) the results on pretrained features.

## Points of accuracy over random

The target is a logistic regression, and every class counts equally. A cell is the mean over three budgets, with its
standard error over seeds. Bold marks the best strategy of a row; \`optimal\` is not a strategy.

${gainTable(MAIN)}

${clearLosses(MAIN)}

![Gain over random against budget, for each data set and scenario](gains.svg)

## The two aims of auto

${aimTable()}

## Other targets

At the middle budget.

${targetTable()}

## Ablations

On noisy MNIST. Unchanged, there are 600 labels, 4,000 subsets, one block of 2,000 and no β.

${ablationTable()}

## Proxies against a target

On ${proxies.lenet.length} subsets of 300 MNIST images, LeNet's accuracy correlates ${logistic} with the logistic proxy's and ${cnn} with the small CNN's.

![LeNet's accuracy against each proxy's](proxies.svg)

## Rank by noise level

On MNIST with graded noise. A random order would have taken half of each level by rank 1,000.

![The share of each noise level that a ranking has taken](noise.svg)

## Greedy against the knapsack programme

\`facility\` on one clean MNIST pool.

${solverTable(await remember(['studies', 'solvers'], () => solvers(mnist)))}

## Our rivals against their peers

200 picks from one clean MNIST pool. The peer's script scores both batches.

${peerTable(await remember(['studies', 'peers'], () => againstPeers(mnist)))}
`;

  const file = await writePage('README.md', page);
  await writeFile(join(FOLDER, 'gains.svg'), await gainCurves());
  await writeFile(join(FOLDER, 'proxies.svg'), await proxyPlot(proxies));
  await writeFile(join(FOLDER, 'noise.svg'), await noisePlot(noiseByRank(mnist)));
  return file;
}

export function writePretrainedReport(): Promise<string> {
  return writePage(
    'dinov2.md',
    `# Quality on DINOv2's features

\`npm run bench:quality\` writes this page. The strategies and the target both see DINOv2's features; otherwise the
table reads as [the main one](README.md) does. \`20k\` is the paper's pool of 20,000.

${gainTable(PRETRAINED)}

${clearLosses(PRETRAINED)}

## The cost of blocks

\`auto\` in its usual blocks, and comparing every item with every other.

${blockTable()}
`,
  );
}

async function writePage(name: string, text: string): Promise<string> {
  const file = join(FOLDER, name);
  await mkdir(FOLDER, { recursive: true });
  await writeFile(file, await format(text, { ...(await resolveConfig(file)), filepath: file }));
  return file;
}
