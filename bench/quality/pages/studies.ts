import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { correlation } from '../../support/statistics';
import { proxyPlot } from '../charts';
import { remember } from '../results';
import { proxyScores, solvers } from '../studies';
import { table } from '../tables';
import { Trial } from '../trial';
import { FOLDER, writePage } from './page';

export async function writeStudiesPage(): Promise<string> {
  const mnist = await Trial.source('mnist');
  const packings = await remember(['studies', 'solvers'], () => solvers(mnist));
  const proxies = await remember(['studies', 'proxies'], () => proxyScores(mnist));
  const [logistic, cnn] = [proxies.logistic, proxies.cnn].map((scores) =>
    correlation(scores, proxies.lenet).toFixed(2),
  );
  await writeFile(join(FOLDER, 'proxies.svg'), await proxyPlot(proxies));
  return writePage(
    'studies.md',
    `# Smaller studies

\`npm run bench:quality\` writes this page.

## Proxies against a target

On ${proxies.lenet.length} subsets of 300 MNIST images, LeNet's accuracy correlates ${logistic} with the logistic proxy's and ${cnn} with the small CNN's.

![LeNet's accuracy against each proxy's](proxies.svg)

## Greedy against the knapsack programme

\`facility\` on one clean MNIST pool.

${table(
  ['Costs', 'Solver', 'Images', 'Coverage gained', 'Seconds'],
  packings.map(({ costs, solver, images, gain, seconds }) => [
    costs,
    solver,
    images,
    gain.toFixed(4),
    seconds.toFixed(1),
  ]),
)}
`,
  );
}
