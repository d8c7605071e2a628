import { greatest, least, mean } from 'd3-array';
import { estimate, leadsOf, meanGain, signed, withError } from './gains';
import { ABLATIONS, BLOCKS, MAIN, ONE_BLOCK, OTHER_TARGETS, POOL_AIM, RIVALS, type Comparison } from './plan';
import type { PeerResults, SolverResult } from './studies';
import type { Method } from './trial';

const AUTO: Method = { strategy: 'auto' };

function table(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const nameOf = ({ setting }: Comparison): string => `${setting.dataset}, ${setting.scenario}`;

export function gainTable(comparisons: Comparison[]): string {
  const columns = [...RIVALS, 'optimal'];
  const rows = comparisons.map((comparison) => {
    const winner = greatest(RIVALS, (strategy) => meanGain(comparison, { strategy }).mean);
    const cells = columns.map((strategy) => {
      const { mean, error } = meanGain(comparison, { strategy });
      const text = `${signed(mean)} (${error.toFixed(1)})`;
      return strategy === winner ? `**${text}**` : text;
    });
    return [nameOf(comparison), comparison.seeds, ...cells];
  });
  const summary = (
    title: string,
    summarise: (gains: number[]) => number | undefined,
    score?: 'pool',
  ): string[] => [
    `**${title}**`,
    '',
    ...columns.map((strategy) =>
      signed(
        summarise(comparisons.map((comparison) => meanGain(comparison, { strategy }, score).mean)) ?? NaN,
        2,
      ),
    ),
  ];
  return table(
    ['Pool', 'Seeds', ...columns],
    [
      ...rows,
      summary('Mean', mean),
      summary('Worst', least),
      summary("Mean on the pool's mix", mean, 'pool'),
    ],
  );
}

/** The cells in which a rival's lead over `auto` is more than twice its standard error. */
export function clearLosses(comparisons: Comparison[]): string {
  const losses = comparisons.flatMap((comparison) => {
    const ahead = RIVALS.filter((strategy) => {
      const lead = estimate(leadsOf(comparison, { strategy }, AUTO));
      return lead.mean > 2 * lead.error;
    });
    return ahead.length > 0 ? `${nameOf(comparison)} (${ahead.join(', ')})` : [];
  });
  return `A rival leads \`auto\` by more than two standard errors of their difference in: ${losses.join('; ') || 'no row'}.`;
}

export function blockTable(): string {
  const gains = [
    meanGain(BLOCKS, AUTO),
    meanGain(BLOCKS, ONE_BLOCK),
    estimate(leadsOf(BLOCKS, ONE_BLOCK, AUTO)),
  ];
  return table(
    ['Pool', 'Seeds', 'Blocks of 2,000', 'One block', 'Cost of blocks'],
    [[nameOf(BLOCKS), BLOCKS.seeds, ...gains.map(withError)]],
  );
}

export function aimTable(): string {
  const methods = [AUTO, POOL_AIM];
  return table(
    [
      'Long tail',
      'Aim classes, on classes',
      'Aim classes, on the mix',
      'Aim pool, on classes',
      'Aim pool, on the mix',
    ],
    MAIN.filter(({ setting }) => setting.scenario === 'long tail').map((comparison) => [
      comparison.setting.dataset,
      ...methods.flatMap((method) =>
        (['classes', 'pool'] as const).map((score) => withError(meanGain(comparison, method, score))),
      ),
    ]),
  );
}

export function targetTable(): string {
  return table(
    ['Target', 'Pool', 'Seeds', ...OTHER_TARGETS[0].methods.map(({ strategy }) => strategy)],
    OTHER_TARGETS.map((comparison) => [
      comparison.target,
      nameOf(comparison),
      comparison.seeds,
      ...comparison.methods.map((method) => withError(meanGain(comparison, method))),
    ]),
  );
}

export function ablationTable(): string {
  const changeIn = ({ setting: { labeled } }: Comparison, { options, blockSize }: Method): string =>
    Object.entries({ labels: labeled, 'block size': blockSize, ...options })
      .flatMap(([name, value]) => (value ? `${name} ${value}` : []))
      .join() || 'none';
  return table(
    ['Strategy', 'Change', 'Gain'],
    ['dulo', 'auto'].flatMap((name) =>
      ABLATIONS.flatMap((comparison) =>
        comparison.methods
          .filter(({ strategy }) => strategy === name)
          .map((method) => [name, changeIn(comparison, method), withError(meanGain(comparison, method))]),
      ),
    ),
  );
}

export function solverTable(results: SolverResult[]): string {
  return table(
    ['Costs', 'Solver', 'Images', 'Coverage gained', 'Seconds'],
    results.map(({ costs, solver, images, gain, seconds }) => [
      costs,
      solver,
      images,
      gain.toFixed(4),
      seconds.toFixed(1),
    ]),
  );
}

export function peerTable(results: PeerResults): string {
  const about = {
    kcenter: ["scikit-activeml's CoreSet", 'Largest distance left'],
    badge: ["scikit-activeml's Badge, mean of five draws", 'Mean squared distance left'],
    herding: ["scikit-activeml's MaxHerding; ours without uncertainty", 'Coverage gained'],
    facility: ["apricot's exact greedy", 'Coverage gained'],
  };
  return table(
    ['Strategy', 'Peer', 'Objective', 'Ours', 'Theirs', 'Same picks'],
    Object.entries(results).map(([name, { ours, theirs, shared }]) => [
      name,
      ...about[name as keyof PeerResults],
      ours.toPrecision(4),
      theirs.toPrecision(4),
      `${Math.round(100 * shared)}%`,
    ]),
  );
}
