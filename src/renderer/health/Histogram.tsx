import { bin, range, scaleLinear } from 'd3';
import { useMemo } from 'react';
import { Bars } from '../charts/Bars';
import { ACCENT, MUTED } from '../charts/Chart';

interface Props {
  label: string;
  values: Float32Array;
  domain: [number, number];
  threshold: number;
  flagsBelow: boolean;
}

const [HEIGHT, BINS] = [120, 72];

/** Heights are square roots, so that a thin tail shows beside the bulk. */
export function Histogram({ label, values, domain, threshold, flagsBelow }: Props) {
  const edges = useMemo(() => range(BINS + 1).map(scaleLinear([0, BINS], domain)), [domain]);
  const heights = useMemo(
    () =>
      bin()
        .domain(domain)
        .thresholds(edges.slice(1, -1))(values)
        .map(({ length }) => Math.sqrt(length)),
    [values, domain, edges],
  );
  const isFlagged = (bar: number): boolean => (edges[bar] + edges[bar + 1]) / 2 < threshold === flagsBelow;
  const colour = (bar: number): string => `var(--mantine-color-${isFlagged(bar) ? 'orange-6' : 'gray-5'})`;
  const x = scaleLinear(domain, ['0%', '100%']);
  return (
    <Bars label={label} height={HEIGHT} series={[{ heights, colour }]}>
      <line x1={x(threshold)} x2={x(threshold)} y2={HEIGHT} stroke={ACCENT} strokeWidth={2} />
      {x.ticks(8).map((tick) => (
        <text key={tick} x={x(tick)} y={HEIGHT + 15} textAnchor="middle" fontSize={11} fill={MUTED}>
          {x.tickFormat(8)(tick)}
        </text>
      ))}
    </Bars>
  );
}
