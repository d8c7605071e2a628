import { max, range } from 'd3';
import type { ReactNode } from 'react';

interface Series {
  /** In any unit that the series share. */
  heights: number[];
  colour: (bar: number) => string;
}

interface Props {
  label: string;
  height: number;
  /** The last is on top, and the narrowest. */
  series: Series[];
  titleOf?: (bar: number) => string;
  onChoose?: (bar: number, withShift: boolean) => void;
  /** Drawn over them, in shares of the width. */
  children?: ReactNode;
}

/** A histogram's bars, side by side across the whole width. */
export function Bars({ label, height, series, titleOf, onChoose, children }: Props) {
  const bars = range(series[0].heights.length);
  const highest = max(series.flatMap(({ heights }) => heights)) || 1;
  const across = (place: number): string => `${(100 * place) / bars.length}%`;
  return (
    <svg
      role="img"
      aria-label={label}
      width="100%"
      height={height}
      style={{
        display: 'block',
        overflow: 'visible',
        cursor: onChoose && 'pointer',
        borderBottom: '1px solid var(--line)',
      }}
    >
      {bars.map((bar) => (
        <g key={bar} onClick={({ shiftKey }) => onChoose?.(bar, shiftKey)}>
          <title>{titleOf?.(bar)}</title>
          <rect x={across(bar)} width={across(1)} height={height} fill="transparent" />
          {series.map(({ heights, colour }, layer) => {
            const tall = heights[bar] && Math.max(2, (height * heights[bar]) / highest);
            const inset = 0.06 + 0.2 * layer;
            return (
              <rect
                key={layer}
                x={across(bar + inset)}
                y={height - tall}
                width={across(1 - 2 * inset)}
                height={tall}
                fill={colour(bar)}
              />
            );
          })}
        </g>
      ))}
      {children}
    </svg>
  );
}
