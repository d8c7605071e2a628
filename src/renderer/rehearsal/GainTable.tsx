import { Text } from '@mantine/core';
import { max, scaleLinear } from 'd3';
import { signed, VERDICT_WORDS, type Rehearsal } from '../../main/api/contract';
import { MUTED } from '../charts/Chart';
import { FigureTable } from '../components/FigureTable';
import { capitalised, number } from '../format';

const COLOURS = { better: 'var(--mantine-color-teal-6)', tie: MUTED, worse: 'var(--mantine-color-red-6)' };

type Gain = Rehearsal['strategies'][number] & { title: string };

/** Each gain with its interval, about a line at zero. */
export function GainTable({ gains }: { gains: Gain[] }) {
  const reach = max(gains, ({ low, high }) => Math.max(-low, high)) || 1;
  const x = scaleLinear([-reach, reach], ['3%', '97%']);
  const plot = ({ gain, low, high, verdict }: Gain) => (
    <svg
      aria-hidden
      width="20vw"
      height={40}
      display="block"
      style={{ color: COLOURS[verdict], marginLeft: 'auto' }}
    >
      <line x1={x(0)} x2={x(0)} y2={40} stroke={MUTED} strokeDasharray="2 2" />
      <line x1={x(low)} x2={x(high)} y1={20} y2={20} stroke="currentColor" strokeWidth={3} />
      <circle cx={x(gain)} cy={20} r={5.5} fill="currentColor" />
    </svg>
  );
  return (
    <FigureTable
      verticalSpacing={0}
      subject="Strategy"
      rows={gains}
      nameOf={({ title }) => title}
      columns={{
        'Against random': plot,
        Gain: ({ gain }) => <b>{signed(gain)}</b>,
        Interval: ({ low, high }) => `${signed(low)} to ${signed(high)}`,
        'Labels saved': ({ saved }) => (
          <span title={`${number(saved.low)} to ${number(saved.high)}`}>
            {number(saved.labels).replace('-', '−')}
          </span>
        ),
        Verdict: ({ verdict }) => (
          <Text inherit fw={verdict === 'tie' ? 400 : 600}>
            {capitalised(VERDICT_WORDS[verdict])}
          </Text>
        ),
      }}
    />
  );
}
