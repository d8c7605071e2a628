import { Group, Stack, Text, Title } from '@mantine/core';
import { extent, line, scaleLinear } from 'd3';
import { useMemo } from 'react';
import type { Draft, RankedImage } from '../../main/api/contract';
import { number, percent, purchase } from '../format';
import { diminishingPoint } from './diminishing-returns';

const WIDTH = 288;
const HEIGHT = 140;
const MARGIN = { top: 8, right: 14, bottom: 20, left: 36 };
const MUTED = 'var(--mantine-color-dimmed)';
const ACCENT = 'var(--accent)';

const MEASURES = {
  accuracy: {
    title: 'Predicted utility',
    meaning:
      'The accuracy of a simple model trained on the batch alone, as labelpick predicts it. It flatters its own picks, and guesses where the lines are dotted.',
  },
  coverage: {
    title: 'Coverage',
    meaning: 'How well the labels and the batch stand in for the pool. It is not an accuracy.',
  },
};

export function UtilityChart({ draft, budget, inMoney }: { draft: Draft; budget: number; inMoney: boolean }) {
  const { picks } = draft;
  const plot = useMemo(() => plotOf(picks, inMoney), [picks, inMoney]);
  if (!plot) return null;
  const { x, y, xOf, curves, enough } = plot;
  const { title, meaning } = MEASURES[draft.measure];
  const last = picks[Math.max(0, Math.min(budget, picks.length) - 1)];
  const atBudget = last.forecast;
  const budgetX = xOf(last);

  return (
    <Stack gap={6}>
      <Title order={2} size="h5">
        {title}
      </Title>
      <svg
        role="img"
        aria-label={`${title} against budget`}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        fontSize={10}
        fill={MUTED}
      >
        {enough && (
          <rect
            x={xOf(enough)}
            y={MARGIN.top}
            width={WIDTH - MARGIN.right - xOf(enough)}
            height={HEIGHT - MARGIN.top - MARGIN.bottom}
            opacity={0.12}
          />
        )}
        {y.ticks(4).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line x1={MARGIN.left} x2={WIDTH - MARGIN.right} stroke="var(--line)" />
            <text x={MARGIN.left - 6} dy="0.32em" textAnchor="end">
              {y.tickFormat(4, '%')(tick)}
            </text>
          </g>
        ))}
        {x.ticks(4).map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 4} textAnchor="middle">
            {number(tick)}
          </text>
        ))}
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
        <line
          x1={budgetX}
          x2={budgetX}
          y1={MARGIN.top}
          y2={HEIGHT - MARGIN.bottom}
          stroke={ACCENT}
          opacity={0.5}
        />
        {atBudget && <circle cx={budgetX} cy={y(atBudget.utility)} r={4} fill={ACCENT} />}
      </svg>
      <Group gap="md" fz="sm" fw={500}>
        <span style={{ color: ACCENT }}>This batch {atBudget && percent(atBudget.utility)}</span>
        <span style={{ color: MUTED }}>Random {atBudget && percent(atBudget.randomUtility)}</span>
      </Group>
      <Text size="xs" c="dimmed">
        {meaning}{' '}
        {enough
          ? `Beyond ${purchase(enough.rank, enough.totalCost)} (shaded), spending buys under a third of what it did.`
          : 'More spending still helps, as far as the ranking goes.'}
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

  const x = scaleLinear([0, spentAt(picks[picks.length - 1])], [MARGIN.left, WIDTH - MARGIN.right]);
  const y = scaleLinear([lowest, highest], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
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
  return { x, y, xOf: (pick: RankedImage) => x(spentAt(pick)), curves, enough };
}
