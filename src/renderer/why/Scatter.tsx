import { ACCENT, axesFor, Chart, MUTED } from '../charts/Chart';

type Dots = [x: number, y: number][];

export interface ScatterProps {
  xTitle: string;
  yTitle: string;
  xFormat?: string;
  dots: Dots;
  greyDots?: Dots;
  /** Draws the line on which x and y are equal. */
  diagonal?: boolean;
}

export function Scatter({ xTitle, yTitle, xFormat = '%', dots, greyDots = [], diagonal }: ScatterProps) {
  const all = [...dots, ...greyDots];
  const along = (axis: number): number[] => (diagonal ? all.flat() : all.map((dot) => dot[axis]));
  const axes = axesFor({ width: 400, height: 230, xTitle, yTitle, xFormat }, along(0), along(1));
  const [x, y] = [axes.x.nice(axes.ticks), axes.y];
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const draw = (some: Dots, fill: string) =>
    some.map(([across, up], dot) => (
      <circle key={dot} cx={x(across)} cy={y(up)} r={2} fill={fill} opacity={0.5} />
    ));
  return (
    <Chart label={`${yTitle} against ${xTitle.toLowerCase()}`} axes={axes}>
      {diagonal && <line x1={left} y1={bottom} x2={right} y2={top} stroke={MUTED} strokeDasharray="3 3" />}
      {draw(greyDots, MUTED)}
      {draw(dots, ACCENT)}
    </Chart>
  );
}
