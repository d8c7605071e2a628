import { extent, scaleLinear } from 'd3';
import type { ReactNode, SVGProps } from 'react';

export const ACCENT = 'var(--accent)';
export const MUTED = 'var(--mantine-color-dimmed)';

interface AxesOptions {
  width: number;
  height: number;
  xTitle?: string;
  yTitle?: string;
  /** d3's. Those of y are percentages. */
  xFormat?: string;
}

/** Axes that have room for these values. Those of y are shares. */
export function axesFor(options: AxesOptions, xs: number[], ys: number[]) {
  const { width, height, xTitle, yTitle } = options;
  const ticks = height < 200 ? 4 : 5;
  const [[left = 0, right = 1], [low = 0, high = 1]] = [extent(xs), extent(ys)];
  return {
    ...options,
    ticks,
    x: scaleLinear([left, right], [40, width - 18]),
    y: scaleLinear([low, high], [height - (xTitle ? 36 : 20), yTitle ? 22 : 8]).nice(ticks),
  };
}

export type Axes = ReturnType<typeof axesFor>;

/** The grid lines, ticks and titles, under the marks that it is given. */
export function Chart({ label, axes, children }: { label: string; axes: Axes; children: ReactNode }) {
  const { width, height, xTitle, yTitle, xFormat = ',~f', ticks, x, y } = axes;
  const [[left, right], [bottom]] = [x.range(), y.range()];
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${width} ${height}`} fontSize={11} fill={MUTED}>
      <text y={10}>{yTitle}</text>
      <text x={(left + right) / 2} y={height - 3} textAnchor="middle">
        {xTitle}
      </text>
      {y.ticks(ticks).map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x1={left} x2={right} stroke="var(--line)" />
          <text x={left - 6} dy="0.32em" textAnchor="end">
            {y.tickFormat(ticks, '%')(tick)}
          </text>
        </g>
      ))}
      {x.ticks(ticks).map((tick) => (
        <text key={tick} x={x(tick)} y={bottom + 16} textAnchor="middle">
          {x.tickFormat(ticks, xFormat)(tick)}
        </text>
      ))}
      {children}
    </svg>
  );
}

export function Line({
  points,
  ...look
}: { points: [x: number, y: number][] } & Omit<SVGProps<SVGPolylineElement>, 'points'>) {
  return <polyline points={points.join(' ')} fill="none" stroke={ACCENT} strokeWidth={2} {...look} />;
}
