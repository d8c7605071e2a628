import { bin, max, range, scaleLinear, scaleSqrt } from 'd3';
import { useMemo } from 'react';

interface Props {
  label: string;
  values: Float32Array;
  domain: [number, number];
  threshold: number;
  flagsBelow: boolean;
}

const [WIDTH, HEIGHT, AXIS, BINS] = [720, 120, 18, 72];

/** Heights are square roots, so that a thin tail shows beside the bulk. */
export function Histogram({ label, values, domain, threshold, flagsBelow }: Props) {
  const x = scaleLinear(domain, [0, WIDTH]);
  const bins = useMemo(() => {
    const [low, high] = domain;
    return bin()
      .domain(domain)
      .thresholds(range(1, BINS).map((edge) => low + ((high - low) * edge) / BINS))(values);
  }, [values, domain]);
  const y = scaleSqrt([0, max(bins, ({ length }) => length) ?? 1], [0, HEIGHT - 4]);
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${WIDTH} ${HEIGHT + AXIS}`}
      fontSize={11}
      style={{ display: 'block', overflow: 'visible' }}
    >
      {bins.map(({ x0 = 0, x1 = 0, length }) => {
        const height = length && Math.max(2, y(length));
        const isFlagged = (x0 + x1) / 2 < threshold === flagsBelow;
        return (
          <rect
            key={x0}
            x={x(x0)}
            y={HEIGHT - height}
            width={Math.max(1, x(x1) - x(x0) - 1.5)}
            height={height}
            rx={1}
            fill={`var(--mantine-color-${isFlagged ? 'orange-6' : 'gray-5'})`}
          />
        );
      })}
      <line x1={0} x2={WIDTH} y1={HEIGHT} y2={HEIGHT} stroke="var(--line)" />
      <line x1={x(threshold)} x2={x(threshold)} y1={0} y2={HEIGHT} stroke="var(--accent)" strokeWidth={2} />
      {x.ticks(8).map((tick) => (
        <text
          key={tick}
          x={x(tick)}
          y={HEIGHT + AXIS - 3}
          textAnchor="middle"
          fill="var(--mantine-color-dimmed)"
        >
          {x.tickFormat(8)(tick)}
        </text>
      ))}
    </svg>
  );
}
