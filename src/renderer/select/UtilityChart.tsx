import { Group, Stack, Text, Title } from '@mantine/core';
import { extent, line } from 'd3';
import { useMemo } from 'react';
import type { Draft, RankedImage } from '../../main/api/contract';
import { ACCENT, MUTED } from '../charts/Axes';
import { percent, purchase } from '../format';
import { BudgetChart, budgetScales } from './BudgetChart';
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
  const { x, y, spentAt, curves, enough } = plot;
  const { title, meaning } = MEASURES[draft.measure];
  const last = picks[Math.max(0, Math.min(budget, picks.length) - 1)];
  const atBudget = last.forecast;

  return (
    <Stack gap={6}>
      <Title order={2} size="h5">
        {title}
      </Title>
      <BudgetChart
        {...{ title, x, y }}
        spent={spentAt(last)}
        share={atBudget?.utility}
        enough={enough && spentAt(enough)}
      >
        {curves.map(({ path, colour, dashed }, index) => (
          <path
            key={index}
            d={path}
            fill="none"
            stroke={colour}
            strokeWidth={2}
            strokeDasharray={dashed ? '2 3' : undefined}
          />
        ))}
      </BudgetChart>
      <Group gap="md" fz="sm" fw={500}>
        <span style={{ color: ACCENT }}>This batch {atBudget && percent(atBudget.utility)}</span>
        <span style={{ color: MUTED }}>Random {atBudget && percent(atBudget.randomUtility)}</span>
      </Group>
      <Text size="xs" c="dimmed">
        {meaning}{' '}
        {enough
          ? `Beyond ${purchase(enough.rank, enough.totalCost)} (shaded), this score rises at under a third of its earlier rate.`
          : 'This score goes on rising as far as the ranking goes.'}
      </Text>
    </Stack>
  );
}

function plotOf(picks: RankedImage[], inMoney: boolean) {
  const spentAt = ({ rank, totalCost }: RankedImage): number =>
    inMoney && totalCost ? Number(totalCost) : rank;
  const points = picks.flatMap((pick) =>
    pick.forecast ? { pick, spent: spentAt(pick), ...pick.forecast } : [],
  );
  const [lowest, highest] = extent(points.flatMap(({ utility, randomUtility }) => [utility, randomUtility]));
  if (lowest === undefined) return undefined;

  const { x, y } = budgetScales(spentAt(picks[picks.length - 1]), [lowest, highest]);
  const curves = (
    [
      ['randomUtility', MUTED],
      ['utility', ACCENT],
    ] as const
  ).flatMap(([value, colour]) =>
    [false, true].map((dashed) => {
      const draw = line<(typeof points)[number]>(
        ({ spent }) => x(spent),
        (point) => y(point[value]),
      );
      return {
        colour,
        dashed,
        path: draw(points.filter(({ extrapolated }) => extrapolated === dashed)) ?? '',
      };
    }),
  );
  const place = diminishingPoint(points);
  const enough = place === undefined ? undefined : points[place].pick;
  return { x, y, spentAt, curves, enough };
}
