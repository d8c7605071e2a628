import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { ACCENT, axesFor, Chart, MUTED, type Axes } from '../charts/Chart';
import { Panel } from '../components/Card';
import { SmallPrint } from '../components/text';

export function budgetAxes(mostSpent: number, shares: number[]): Axes {
  return axesFor({ width: 300, height: 146 }, [0, mostSpent], shares);
}

interface Props {
  title: string;
  axes: Axes;
  /** Where the budget is, and the curve's height there. */
  spent: number;
  share: number | undefined;
  /** What lies beyond is shaded. */
  enough: number | undefined;
  /** What the batch should give, and what that is set against. */
  legend: [batch: string, other: string];
  caption: string;
  /** The curves. */
  children: ReactNode;
}

/** A small chart that the budget moves along. */
export function BudgetChart({ title, axes, spent, share, enough, legend, caption, children }: Props) {
  const { x, y } = axes;
  const [[, right], [bottom, top]] = [x.range(), y.range()];
  return (
    <Panel role="group" aria-label={title} title={title} gap={6}>
      <Chart label={`${title} against budget`} axes={axes}>
        {enough !== undefined && (
          <rect x={x(enough)} y={top} width={right - x(enough)} height={bottom - top} opacity={0.12} />
        )}
        {children}
        <line x1={x(spent)} x2={x(spent)} y1={top} y2={bottom} stroke={ACCENT} opacity={0.5} />
        {share !== undefined && <circle cx={x(spent)} cy={y(share)} r={4} fill={ACCENT} />}
      </Chart>
      <Group justify="space-between" fz="sm" fw={500}>
        <span style={{ color: ACCENT }}>This batch {legend[0]}</span>
        <span style={{ color: MUTED }}>{legend[1]}</span>
      </Group>
      <SmallPrint>{caption}</SmallPrint>
    </Panel>
  );
}
