import { extent, scaleLinear } from 'd3';
import { Axes } from '../charts/Axes';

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
const MARGIN = { top: 22, right: 18, bottom: 36, left: 40 };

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
      <Axes x={x} y={y} ticks={5} xFormat={xFormat} />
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
