import type { ScaleLinear } from 'd3-scale';

export type Scale = ScaleLinear<number, number>;

export const ACCENT = 'var(--accent)';
export const MUTED = 'var(--mantine-color-dimmed)';

interface Props {
  x: Scale;
  /** Of shares. */
  y: Scale;
  /** About how many on each. */
  ticks: number;
  /** d3's. */
  xFormat?: string;
}

/** A chart's grid lines and ticks, inside its `svg`. */
export function Axes({ x, y, ticks, xFormat = ',~f' }: Props) {
  const [[left, right], [bottom]] = [x.range(), y.range()];
  return (
    <>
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
    </>
  );
}
