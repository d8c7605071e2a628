import { extent, scaleLinear } from 'd3';

interface Props {
  xTitle: string;
  yTitle: string;
  /** d3's format for the ticks of x. Those of y are percentages. */
  xFormat: string;
  series: { colour: string; points: [x: number, y: number][] }[];
  /** Draws the line on which x and y are equal. */
  diagonal?: boolean;
}

const [WIDTH, HEIGHT] = [400, 230];
const MARGIN = { top: 22, right: 14, bottom: 36, left: 40 };

export function Scatter({ xTitle, yTitle, xFormat, series, diagonal }: Props) {
  const points = series.flatMap((one) => one.points);
  const domainOf = (axis: number): number[] =>
    extent(diagonal ? points.flat() : points.map((point) => point[axis])) as number[];
  const x = scaleLinear(domainOf(0), [MARGIN.left, WIDTH - MARGIN.right]).nice(5);
  const y = scaleLinear(domainOf(1), [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(5);
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  return (
    <svg
      role="img"
      aria-label={`${yTitle} against ${xTitle.toLowerCase()}`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      fontSize={11}
      fill="var(--mantine-color-dimmed)"
    >
      <text y={10}>{yTitle}</text>
      <text x={(left + right) / 2} y={HEIGHT - 3} textAnchor="middle">
        {xTitle}
      </text>
      {y.ticks(5).map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x1={left} x2={right} stroke="var(--line)" />
          <text x={left - 6} dy="0.32em" textAnchor="end">
            {y.tickFormat(5, '%')(tick)}
          </text>
        </g>
      ))}
      {x.ticks(5).map((tick) => (
        <text key={tick} x={x(tick)} y={bottom + 15} textAnchor="middle">
          {x.tickFormat(5, xFormat)(tick)}
        </text>
      ))}
      {diagonal && (
        <line
          x1={left}
          y1={bottom}
          x2={right}
          y2={top}
          stroke="var(--mantine-color-dimmed)"
          strokeDasharray="3 3"
        />
      )}
      {series.map(({ colour, points: dots }) => (
        <g key={colour} fill={colour} fillOpacity={0.5}>
          {dots.map(([across, up], dot) => (
            <circle key={dot} cx={x(across)} cy={y(up)} r={2} />
          ))}
        </g>
      ))}
    </svg>
  );
}
