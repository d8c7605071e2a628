import { groups } from 'd3';
import { useMemo } from 'react';
import type { Draft, RankedImage } from '../../main/api/contract';
import { ACCENT, Line, MUTED } from '../charts/Chart';
import { percent, purchase } from '../format';
import { budgetAxes, BudgetChart } from './BudgetChart';
import { diminishingPoint } from './diminishing-returns';

const MEASURES = {
  accuracy: {
    title: 'Predicted utility',
    meaning:
      'The accuracy of a simple model trained on the batch alone, as labelpick predicts it. It flatters its own picks, and guesses where the lines are dotted.',
  },
  coverage: {
    title: 'The strategy’s own score',
    meaning: 'What the strategy set out to raise. It is no accuracy, and it flatters its own picks.',
  },
};

export function UtilityChart({ draft, budget, inMoney }: { draft: Draft; budget: number; inMoney: boolean }) {
  const { picks } = draft;
  const plot = useMemo(() => plotOf(picks, inMoney), [picks, inMoney]);
  if (!plot) return null;
  const { axes, spentAt, curves, enough } = plot;
  const { title, meaning } = MEASURES[draft.measure];
  const last = picks[Math.max(0, Math.min(budget, picks.length) - 1)];
  const { utility, randomUtility } = last.forecast ?? {};
  const written = (share?: number): string => (share === undefined ? '' : percent(share));
  const trend = enough
    ? `Beyond ${purchase(enough.rank, enough.totalCost)} (shaded), this score rises at under a third of its earlier rate.`
    : 'This score goes on rising as far as the ranking goes.';

  return (
    <BudgetChart
      {...{ title, axes }}
      spent={spentAt(last)}
      share={utility}
      enough={enough && spentAt(enough)}
      legend={[written(utility), `Random ${written(randomUtility)}`]}
      caption={`${meaning} ${trend}`}
    >
      {curves}
    </BudgetChart>
  );
}

function plotOf(picks: RankedImage[], inMoney: boolean) {
  const spentAt = ({ rank, totalCost }: RankedImage): number =>
    inMoney && totalCost ? Number(totalCost) : rank;
  const points = picks.flatMap((pick) =>
    pick.forecast ? { pick, spent: spentAt(pick), ...pick.forecast } : [],
  );
  if (points.length === 0) return undefined;

  const shares = points.flatMap(({ utility, randomUtility }) => [utility, randomUtility]);
  const axes = budgetAxes(spentAt(picks[picks.length - 1]), shares);
  const curve = (value: 'utility' | 'randomUtility', stroke: string) =>
    groups(points, ({ extrapolated }) => extrapolated).map(([isGuess, stretch]) => (
      <Line
        key={`${value} ${isGuess}`}
        points={stretch.map((point) => [axes.x(point.spent), axes.y(point[value])])}
        stroke={stroke}
        strokeDasharray={isGuess ? '2 3' : undefined}
      />
    ));
  const place = diminishingPoint(points);
  const enough = place === undefined ? undefined : points[place].pick;
  return { axes, spentAt, curves: [...curve('randomUtility', MUTED), ...curve('utility', ACCENT)], enough };
}
