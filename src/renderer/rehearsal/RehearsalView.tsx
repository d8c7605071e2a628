import { Button, Checkbox, Chip, Group } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  describeTrials,
  REHEARSED_BY_DEFAULT,
  type Rehearsal,
  type StrategyInfo,
} from '../../main/api/contract';
import { Card, Page } from '../components/Card';
import { SmallPrint } from '../components/text';
import { Callout } from '../components/Warning';
import { api, queries } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { number } from '../format';
import { useWorkbench } from '../workbench/workbench';
import { GainTable } from './GainTable';

const JOB = 'Rehearsing';

export function RehearsalView({ strategies }: { strategies: StrategyInfo[] }) {
  const { project } = useWorkbench().status;
  const { data: rehearsal } = useQuery(queries.lastRehearsal.queryOptions({ input: { project } }));
  return rehearsal === undefined ? null : <Rehearsing {...{ strategies, rehearsal }} />;
}

function Rehearsing({ strategies, rehearsal }: { strategies: StrategyInfo[]; rehearsal: Rehearsal | null }) {
  const { project } = useWorkbench().status;
  const { run, running } = useJobs();
  const [chosen, setChosen] = useState(rehearsal?.strategies.map(({ name }) => name) ?? REHEARSED_BY_DEFAULT);
  const [spoil, setSpoil] = useState(Boolean(rehearsal?.spoiled));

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
      text={`In points of ${metric?.name}, where random picks reached ${randomAccuracy.toFixed(1)}%. The intervals hold together, at 95%. The labels saved are how many more than ${number(budget)} random picks would need to do as well.`}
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
