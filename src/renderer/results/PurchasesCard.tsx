import { SimpleGrid, Table } from '@mantine/core';
import { extent, max } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { figureBy, MEASURE_NAMES, type Evaluation, type Milestone } from '../../main/api/contract';
import { ACCENT, Axes, MUTED } from '../charts/Axes';
import { Card } from '../components/Card';
import { money, number, percent, percentRange } from '../format';

const [WIDTH, HEIGHT] = [540, 220];
const MARGIN = { top: 10, right: 24, bottom: 36, left: 44 };
const FORECAST_WIDTH = 14;

/** Nothing until a batch has come back. */
export function PurchasesCard({ evaluation }: { evaluation: Evaluation }) {
  const milestones = evaluation.milestones.map((one) => ({ ...one, ...figureBy(evaluation.measure, one) }));
  if (milestones.every(({ batch }) => batch === null)) return null;
  return (
    <Card
      title="What the money bought"
      text={`The model's ${MEASURE_NAMES[evaluation.measure]} after each batch, on the same images. A shaded bar is what was forecast when the batch was sent.`}
    >
      <SimpleGrid cols={2} spacing="xl" style={{ alignItems: 'start' }}>
        <Chart milestones={milestones} />
        <Table style={{ fontVariantNumeric: 'tabular-nums' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>After</Table.Th>
              {['Labels', 'Spent so far', 'Forecast', 'Outcome'].map((heading) => (
                <Table.Th key={heading} ta="right">
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {milestones.map(({ batch, owed, labels, spent, forecast, accuracy }) => (
              <Table.Tr key={batch} ta="right">
                <Table.Th scope="row" fw={400}>
                  {batch === null ? 'The start' : `Batch ${batch}${owed > 0 ? ', in part' : ''}`}
                </Table.Th>
                <Table.Td>{number(labels)}</Table.Td>
                <Table.Td>{spent === null ? '–' : money(spent)}</Table.Td>
                <Table.Td>{forecast ? percentRange(forecast) : '–'}</Table.Td>
                <Table.Td fw={600}>{percent(accuracy, 1)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </SimpleGrid>
    </Card>
  );
}

function Chart({ milestones }: { milestones: Milestone[] }) {
  const inMoney = milestones.every(({ spent }) => spent !== null);
  const paid = ({ spent, bought }: Milestone): number => (inMoney ? Number(spent) : bought);
  const ranges = milestones.flatMap((milestone) => [milestone, milestone.forecast ?? milestone]);
  const [lowest = 0, highest = 1] = extent(ranges.flatMap(({ low, high }) => [low, high]));
  const x = scaleLinear([0, max(milestones, paid) || 1], [MARGIN.left, WIDTH - MARGIN.right]);
  const y = scaleLinear([lowest, highest], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(5);
  const xTitle = inMoney ? 'Money spent' : 'Labels bought';

  return (
    <svg
      role="img"
      aria-label={`Accuracy against ${xTitle.toLowerCase()}`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      fontSize={11}
      fill={MUTED}
    >
      <Axes x={x} y={y} ticks={5} />
      <text x={WIDTH / 2} y={HEIGHT - 3} textAnchor="middle">
        {xTitle}
      </text>
      <polyline
        points={milestones.map((one) => `${x(paid(one))},${y(one.accuracy)}`).join(' ')}
        fill="none"
        stroke={ACCENT}
        strokeWidth={2}
      />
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
    </svg>
  );
}
