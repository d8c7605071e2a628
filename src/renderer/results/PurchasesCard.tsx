import { SimpleGrid } from '@mantine/core';
import { max } from 'd3';
import { asTitle, figureBy, nameOfMeasure, type Milestone, type Scored } from '../../main/api/contract';
import { ACCENT, axesFor, Chart, Line } from '../charts/Chart';
import { Card } from '../components/Card';
import { FigureTable } from '../components/FigureTable';
import { money, number, percent, percentRange } from '../format';

const FORECAST_WIDTH = 14;

/** Nothing until a batch has come back. */
export function PurchasesCard({ score }: { score: Scored }) {
  const milestones = score.milestones.map((one) => ({ ...one, ...figureBy(score.measure, one) }));
  if (milestones.every(({ batch }) => batch === null)) return null;
  return (
    <Card
      title="What the money bought"
      text={`The model's ${nameOfMeasure(score)} after each batch, on the same images. A shaded bar is what was forecast when the batch was sent.`}
    >
      <SimpleGrid cols={2} spacing="xl" style={{ alignItems: 'start' }}>
        <Gains metric={score.metric} milestones={milestones} />
        <FigureTable
          subject="After"
          rows={milestones}
          nameOf={({ batch, owed }) =>
            batch === null ? 'The start' : `Batch ${batch}${owed > 0 ? ', in part' : ''}`
          }
          columns={{
            Labels: ({ labels }) => number(labels),
            'Spent so far': ({ spent }) => spent && money(spent),
            Forecast: ({ forecast }) => forecast && percentRange(forecast),
            Outcome: ({ accuracy }) => <b>{percent(accuracy, 1)}</b>,
          }}
        />
      </SimpleGrid>
    </Card>
  );
}

function Gains({ metric, milestones }: { metric: string; milestones: Milestone[] }) {
  const inMoney = milestones.every(({ spent }) => spent !== null);
  const paid = ({ spent, bought }: Milestone): number => (inMoney ? Number(spent) : bought);
  const ranges = milestones.flatMap((milestone) => [milestone, milestone.forecast ?? milestone]);
  const xTitle = inMoney ? 'Money spent' : 'Labels bought';
  const axes = axesFor(
    { width: 540, height: 220, xTitle },
    [0, max(milestones, paid) || 1],
    ranges.flatMap(({ low, high }) => [low, high]),
  );
  const { x, y } = axes;

  return (
    <Chart label={`${asTitle(metric)} against ${xTitle.toLowerCase()}`} axes={axes}>
      <Line points={milestones.map((one) => [x(paid(one)), y(one.accuracy)])} />
      {milestones.map(({ forecast, ...one }, place) => (
        <g key={one.batch} transform={`translate(${x(paid(milestones[place]))} 0)`}>
          {forecast && (
            <rect
              x={-FORECAST_WIDTH / 2}
              y={y(forecast.high)}
              width={FORECAST_WIDTH}
              height={y(forecast.low) - y(forecast.high)}
              rx={3}
              opacity={0.25}
            />
          )}
          <line y1={y(one.low)} y2={y(one.high)} stroke={ACCENT} />
          <circle cy={y(one.accuracy)} r={4.5} fill={ACCENT} />
        </g>
      ))}
    </Chart>
  );
}
