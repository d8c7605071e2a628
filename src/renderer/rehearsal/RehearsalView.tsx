import { Button, Checkbox, Chip, Group, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { max, scaleLinear } from 'd3';
import { useState } from 'react';
import {
  describeTrials,
  REHEARSED_BY_DEFAULT,
  signed,
  type Rehearsal,
  type StrategyInfo,
} from '../../main/api/contract';
import { MUTED } from '../charts/Chart';
import { Card, Page } from '../components/Card';
import { FigureTable } from '../components/FigureTable';
import { SmallPrint } from '../components/text';
import { Callout } from '../components/Warning';
import { api, queries } from '../engine/client';
import { jobs, run } from '../engine/jobs';
import { capitalised, number } from '../format';
import { useObserved } from '../observable';
import { useWorkbench } from '../workbench/workbench';

const JOB = 'Rehearsing';

export function RehearsalView({ strategies }: { strategies: StrategyInfo[] }) {
  const { project } = useWorkbench().status;
  const { data: rehearsal } = useQuery(queries.lastRehearsal.queryOptions({ input: { project } }));
  const running = useObserved(jobs.running);
  // Until they are changed, the choices are those of the last rehearsal.
  const [chosen = rehearsal?.strategies.map(({ name }) => name) ?? REHEARSED_BY_DEFAULT, setChosen] =
    useState<string[]>();
  const [spoil = Boolean(rehearsal?.spoiled), setSpoil] = useState<boolean>();
  if (rehearsal === undefined) return null;

  const rehearse = (): Promise<unknown> =>
    run(JOB, (call) => api.rehearse({ project, strategies: chosen, spoil }, call));

  return (
    <Page label="Rehearsal">
      <Card
        title="Test against random before you pay"
        text="labelpick hides part of your labels, lets each strategy pick as many of those images, trains a model on the picks, and scores it on the rest."
      >
        <Chip.Group multiple value={chosen} onChange={setChosen}>
          <Group role="group" aria-label="Strategies" gap={6}>
            {strategies.map(
              ({ name, title }) =>
                name !== 'random' && (
                  <Chip key={name} value={name} size="xs">
                    {title}
                  </Chip>
                ),
            )}
          </Group>
        </Chip.Group>
        <Group justify="space-between" wrap="nowrap" mt={4}>
          <Checkbox
            label="Spoil the hidden images as the pool is spoiled"
            description="Damage and duplicates, at the pool’s rates. Most of the gain comes from avoiding those."
            checked={spoil}
            onChange={({ target }) => setSpoil(target.checked)}
          />
          <Button
            flex="none"
            variant="light"
            loading={running === JOB}
            disabled={running !== null || chosen.length === 0}
            onClick={() => void rehearse()}
          >
            Rehearse
          </Button>
        </Group>
      </Card>
      {rehearsal && <Result rehearsal={rehearsal} strategies={strategies} />}
    </Page>
  );
}

function Result({ rehearsal, strategies }: { rehearsal: Rehearsal; strategies: StrategyInfo[] }) {
  const { budget, randomAccuracy, caveat } = rehearsal;
  const { metric } = useWorkbench().status;
  return (
    <Card
      title="Gain over random"
      text={`In points of ${metric}, where random picks reached ${randomAccuracy.toFixed(1)}%. The intervals hold together, at 95%. The labels saved are how many more than ${number(budget)} random picks would need to do as well.`}
    >
      <GainTable
        gains={rehearsal.strategies.map((gain) => ({
          ...gain,
          title: strategies.find(({ name }) => name === gain.name)?.title ?? gain.name,
        }))}
      />
      <SmallPrint>{describeTrials(rehearsal)}</SmallPrint>
      <Callout color="gray" icon={<IconInfoCircle size={18} />}>
        {caveat}
      </Callout>
    </Card>
  );
}

const COLOURS = { better: 'var(--mantine-color-teal-6)', tie: MUTED, worse: 'var(--mantine-color-red-6)' };

type Gain = Rehearsal['strategies'][number] & { title: string };

/** Each gain with its interval, about a line at zero. */
function GainTable({ gains }: { gains: Gain[] }) {
  const reach = max(gains, ({ low, high }) => Math.max(-low, high)) || 1;
  const x = scaleLinear([-reach, reach], ['3%', '97%']);
  const plot = ({ gain, low, high, verdict }: Gain) => (
    <svg
      aria-hidden
      width="max(3em, 30vw - 240px)"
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
        Range: plot,
        Gain: ({ gain }) => <b>{signed(gain)}</b>,
        Interval: ({ low, high }) => `${signed(low)} to ${signed(high)}`,
        'Labels saved': ({ saved }) => (
          <span title={`${number(saved.low)} to ${number(saved.high)}`}>
            {number(saved.labels).replace('-', '−')}
          </span>
        ),
        Verdict: ({ verdict }) => (
          <Text inherit fw={verdict === 'tie' ? 400 : 600}>
            {capitalised(verdict)}
          </Text>
        ),
      }}
    />
  );
}
