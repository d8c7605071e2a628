import { Group, Stack, Text, Title } from '@mantine/core';
import { extent, line, scaleLinear } from 'd3';
import { useMemo } from 'react';
import type { RankedImage } from '../../main/api/contract';
import { number, percent } from '../format';

const WIDTH = 288;
const HEIGHT = 160;
const MARGIN = { top: 8, right: 14, bottom: 20, left: 36 };
const MUTED = 'var(--mantine-color-dimmed)';
const ACCENT = 'var(--accent)';

export function UtilityChart({ picks, budget }: { picks: RankedImage[]; budget: number }) {
  const plot = useMemo(() => plotOf(picks), [picks]);
  if (!plot) return null;
  const { x, y, curves } = plot;
  const atBudget = picks.at(budget - 1)?.forecast;
  const budgetX = x(Math.min(budget, picks.length));

  return (
    <Stack gap={6}>
      <Title order={2} size="h5">
        Predicted utility
      </Title>
      <svg
        role="img"
        aria-label="Predicted utility against budget"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        fontSize={10}
        fill={MUTED}
      >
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
        The accuracy of a simple model trained on the batch alone, as labelpick predicts it. It flatters its
        own picks, and guesses where the lines are dotted.
      </Text>
    </Stack>
  );
}

function plotOf(picks: RankedImage[]) {
  const points = picks.flatMap(({ rank, forecast }) => (forecast ? { rank, ...forecast } : []));
  const [lowest, highest] = extent(points.flatMap(({ utility, randomUtility }) => [utility, randomUtility]));
  if (lowest === undefined) return undefined;

  const x = scaleLinear([0, picks.length], [MARGIN.left, WIDTH - MARGIN.right]);
  const y = scaleLinear([lowest, highest], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
  const curves = (
    [
      ['randomUtility', MUTED],
      ['utility', ACCENT],
    ] as const
  ).flatMap(([value, colour]) =>
    [false, true].map((dashed) => {
      const draw = line<(typeof points)[number]>(
        ({ rank }) => x(rank),
        (point) => y(point[value]),
      );
      return {
        colour,
        dashed,
        path: draw(points.filter(({ extrapolated }) => extrapolated === dashed)) ?? '',
      };
    }),
  );
  return { x, y, curves };
}
