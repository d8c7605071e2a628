import { comparisonsOf } from '../plan';
import { remember } from '../results';
import { perform } from '../runs';
import { againstPeers, type PeerResults } from '../studies';
import { gainTable, table } from '../tables';
import { Trial, type Method } from '../trial';
import { writePage } from './page';

const MODELS: Method[] = [
  { strategy: 'dulo' },
  { strategy: 'dulo', options: { utilityModel: 'deepsets' } },
  { strategy: 'dulo-paper' },
];
const UTILITY_MODELS = comparisonsOf(['usps'], ['clean', 'noisy', 'unseen classes'], MODELS);

const PEERS: Record<keyof PeerResults, [peer: string, objective: string]> = {
  kcenter: ["scikit-activeml's CoreSet", 'Largest distance left'],
  badge: ["scikit-activeml's Badge, mean of five draws", 'Mean squared distance left'],
  maxherding: ["scikit-activeml's MaxHerding", 'Coverage gained'],
  typiclust: ["scikit-activeml's TypiClust, mean of five draws", 'Mean squared distance left'],
  facility: ["apricot's exact greedy", 'Coverage gained'],
};

export async function writeRivalsPage(): Promise<string> {
  await perform(UTILITY_MODELS);
  const mnist = await Trial.source('mnist');
  const peers = await remember(['studies', 'peers'], () => againstPeers(mnist));
  return writePage(
    'rivals.md',
    `# DULO's models, and the rivals beside their peers

\`npm run bench:quality\` writes this page.

## DULO's utility models

Points of accuracy over random, on pixels.

${gainTable(UTILITY_MODELS, { titleOf: ({ strategy, options }) => (options ? 'dulo with DeepSets' : strategy) })}

## Our rivals against their peers

200 picks from one clean MNIST pool. The peer's script scores both batches.

${table(
  ['Strategy', 'Peer', 'Objective', 'Ours', 'Theirs', 'Same picks'],
  Object.entries(peers).map(([name, { ours, theirs, shared }]) => [
    name,
    ...PEERS[name as keyof PeerResults],
    ours.toPrecision(4),
    theirs.toPrecision(4),
    `${Math.round(100 * shared)}%`,
  ]),
)}
`,
  );
}
