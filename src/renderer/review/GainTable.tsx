import { Table } from '@mantine/core';
import { max, scaleLinear } from 'd3';
import type { Rehearsal } from '../../main/api/contract';
import { number, signed } from '../format';

const VERDICTS = {
  better: { text: 'Better than random', colour: 'var(--mantine-color-teal-6)' },
  tie: { text: 'A tie', colour: 'var(--mantine-color-dimmed)' },
  worse: { text: 'Worse than random', colour: 'var(--mantine-color-red-6)' },
};

/** Each gain with its interval, about a line at zero. */
export function GainTable({ gains }: { gains: (Rehearsal['strategies'][number] & { title: string })[] }) {
  const reach = max(gains, ({ low, high }) => Math.max(-low, high)) || 1;
  const scale = scaleLinear([-reach, reach], [3, 97]);
  const x = (points: number): string => `${scale(points)}%`;
  return (
    <Table verticalSpacing={0} layout="fixed">
      <Table.Thead>
        <Table.Tr h={32}>
          <Table.Th w={170}>Strategy</Table.Th>
          <Table.Th ta="center" fw={400} c="dimmed">
            Random
          </Table.Th>
          <Table.Th w={64} ta="right">
            Gain
          </Table.Th>
          <Table.Th w={124} ta="right">
            Interval
          </Table.Th>
          <Table.Th w={110} ta="right">
            Labels saved
          </Table.Th>
          <Table.Th w={160}>Verdict</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {gains.map(({ title, gain, low, high, verdict, saved }) => {
          const { text, colour } = VERDICTS[verdict];
          return (
            <Table.Tr key={title}>
              <Table.Th scope="row" fw={400}>
                {title}
              </Table.Th>
              <Table.Td>
                <svg aria-hidden width="100%" height={40} display="block">
                  <line
                    x1={x(0)}
                    x2={x(0)}
                    y2={40}
                    stroke="var(--mantine-color-dimmed)"
                    strokeDasharray="2 2"
                  />
                  <line
                    x1={x(low)}
                    x2={x(high)}
                    y1={20}
                    y2={20}
                    stroke={colour}
                    strokeWidth={3}
                    strokeLinecap="round"
                  />
                  <circle cx={x(gain)} cy={20} r={5.5} fill={colour} />
                </svg>
              </Table.Td>
              <Table.Td ta="right" fw={600}>
                {signed(gain)}
              </Table.Td>
              <Table.Td ta="right">
                {signed(low)} to {signed(high)}
              </Table.Td>
              <Table.Td ta="right" title={`${number(saved.low)} to ${number(saved.high)}`}>
                {number(saved.labels).replace('-', '−')}
              </Table.Td>
              <Table.Td fw={verdict === 'tie' ? 400 : 600}>{text}</Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
