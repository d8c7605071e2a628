import { greatest, least, mean } from 'd3-array';
import { estimate, leadsOf, meanGain, signed } from './gains';
import { AUTO, type Comparison } from './plan';
import type { Method } from './trial';

export function table(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function nameOf({ setting: { dataset, scenario, labeled } }: Comparison): string {
  return [dataset, scenario, ...(labeled === undefined ? [] : [`${labeled || 'no'} labels`])].join(', ');
}

export const cellOf = ({ mean, error }: { mean: number; error: number }): string =>
  `${signed(mean)} (${error.toFixed(1)})`;

/** A column for each method of the first comparison, which the others must have too. */
export function gainTable(
  comparisons: Comparison[],
  { methods = comparisons[0].methods, titleOf = ({ strategy }: Method) => strategy, rowName = nameOf } = {},
): string {
  const rows = comparisons.map((comparison) => {
    const winner = greatest(methods, (method) => meanGain(comparison, method).mean);
    const cells = methods.map((method) => {
      const text = cellOf(meanGain(comparison, method));
      return method === winner ? `**${text}**` : text;
    });
    return [rowName(comparison), ...cells];
  });
  const summary = (
    title: string,
    summarise: (gains: number[]) => number | undefined,
    score?: 'pool',
  ): string[] => [
    `**${title}**`,
    ...methods.map((method) =>
      signed(summarise(comparisons.map((comparison) => meanGain(comparison, method, score).mean)) ?? NaN, 2),
    ),
  ];
  return table(
    ['Pool', ...methods.map(titleOf)],
    [
      ...rows,
      summary('Mean', mean),
      summary('Worst', least),
      summary('Mean, with classes as common as in the pool', mean, 'pool'),
    ],
  );
}

/** The cells in which a rival's lead over `auto` is more than twice its standard error. */
export function clearLosses(comparisons: Comparison[]): string {
  const losses = comparisons.flatMap((comparison) => {
    const ahead = comparison.methods.filter((method) => {
      if (method.budgets) return false;
      const lead = estimate(leadsOf(comparison, method, AUTO));
      return lead.mean > 2 * lead.error;
    });
    return ahead.length > 0
      ? `${nameOf(comparison)} (${ahead.map(({ strategy }) => strategy).join(', ')})`
      : [];
  });
  const lead = 'leads `auto` by more than two standard errors of their difference';
  return losses.length > 0 ? `A rival ${lead} in: ${losses.join('; ')}.` : `No rival ${lead}.`;
}
