import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { ACCENT, Axes, MUTED, type Scale } from '../charts/Axes';

const [WIDTH, HEIGHT] = [288, 140];
const MARGIN = { top: 8, right: 14, bottom: 20, left: 40 };

export function budgetScales(mostSpent: number, shares: [number, number]): { x: Scale; y: Scale } {
  return {
    x: scaleLinear([0, mostSpent], [MARGIN.left, WIDTH - MARGIN.right]),
    y: scaleLinear(shares, [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4),
  };
}

interface Props {
  title: string;
  x: Scale;
  y: Scale;
  /** Where the budget is, and the curve's height there. */
  spent: number;
  share: number | undefined;
  /** What lies beyond is shaded. */
  enough: number | undefined;
  /** The curves. */
  children: ReactNode;
}

/** A small chart that the budget moves along. */
export function BudgetChart({ title, x, y, spent, share, enough, children }: Props) {
  const [[, right], [bottom, top]] = [x.range(), y.range()];
  return (
    <svg
      role="img"
      aria-label={`${title} against budget`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      fontSize={10}
      fill={MUTED}
    >
      {enough !== undefined && (
        <rect x={x(enough)} y={top} width={right - x(enough)} height={bottom - top} opacity={0.12} />
      )}
      <Axes x={x} y={y} ticks={4} />
      {children}
      <line x1={x(spent)} x2={x(spent)} y1={top} y2={bottom} stroke={ACCENT} opacity={0.5} />
      {share !== undefined && <circle cx={x(spent)} cy={y(share)} r={4} fill={ACCENT} />}
    </svg>
  );
}
