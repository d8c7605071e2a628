import { Button, Group, SimpleGrid } from '@mantine/core';
import { IconCheck, IconStethoscope } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  BURST,
  DuplicateFinding,
  NO_VALUE,
  textOf,
  type Finding,
  type FindingName,
} from '../../main/api/contract';
import { Awaiting } from '../components/Awaiting';
import { Card, Page } from '../components/Card';
import { Hint } from '../components/text';
import { Warning } from '../components/Warning';
import { api, queries } from '../engine/client';
import { showFailure } from '../engine/jobs';
import { lensOn, type Explorer, type Lens } from '../explorer/use-explorer';
import { count, percent } from '../format';
import { sortFor } from '../items/sorting';
import { Activity } from '../shell/Activity';
import { useWorkbench } from '../workbench/workbench';
import { Classes } from './Classes';
import { FindingActions, FindingCard } from './FindingCard';
import { ObjectCheck } from './ObjectCheck';
import { ThresholdDialog } from './ThresholdDialog';

const LEAST_SHARE = 0.001;

const BURSTS = {
  title: 'Bursts',
  meaning:
    'Shots of one moment or one thing. A burst is one piece of evidence, so it never both trains and tests.',
};
const IN_BURSTS: Lens = { filter: { scope: 'all', where: [`${BURST}!=${NO_VALUE}`] }, sort: 'path' };

export function HealthView({ explorer }: { explorer: Explorer }) {
  const { status, surveying } = useWorkbench();
  const { data: health } = useQuery(queries.health.queryOptions({ input: { project: status.project } }));
  const [adjusted, setAdjusted] = useState<FindingName>();
  if (!health) {
    return (
      <Awaiting
        job={surveying}
        icon={IconStethoscope}
        subject="The survey"
        text="It looks for duplicates, damaged images, outliers and doubtful labels. You can go on working meanwhile."
      />
    );
  }

  function show({ name, title, among }: Finding): void {
    const finding = DuplicateFinding.safeParse(name).data;
    if (!finding) return explorer.open({ filter: { scope: among, flag: name }, sort: sortFor(name) });
    api
      .duplicates({ project: status.project, finding })
      .then((groups) => explorer.open({ ...lensOn(title, groups.flat()), sort: 'groups' }), showFailure);
  }
  const { bursts, pool } = health;
  function scaleOf({ images, groups, among }: Finding): string {
    if (groups !== null) return `in ${count(groups, 'group')}`;
    const share = images / (among === 'labeled' ? status.labeled : pool);
    const written = share < LEAST_SHARE ? `Under ${percent(LEAST_SHARE, 1)}` : percent(share, 1);
    return among === 'labeled' ? `${written} of labels` : written;
  }
  const flagged = health.findings.filter((finding) => finding.images > 0);
  const clear = health.findings.filter((finding) => finding.images === 0);
  const finding = health.findings.find(({ name }) => name === adjusted);
  return (
    <Page label="Pool health">
      <Group justify="space-between" wrap="nowrap" mih={24}>
        <Hint>Nothing here is left out of a batch unless you say so.</Hint>
        <Activity name="Survey" {...surveying} />
      </Group>
      {(surveying.state === 'failed' || surveying.state === 'stopped') && (
        <Warning action={{ children: 'Survey again', onClick: surveying.restart }}>
          This may be out of date. {textOf(surveying.failure ?? '')}
        </Warning>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '30em': 2, '48em': 3, '69em': 4 }}>
        {flagged.map((found) => (
          <FindingCard key={found.name} finding={found} scale={scaleOf(found)} onShow={() => show(found)}>
            <FindingActions finding={found} onAdjust={() => setAdjusted(found.name)} />
          </FindingCard>
        ))}
        {Boolean(health.unchecked) && <ObjectCheck unchecked={health.unchecked ?? 0} />}
        {bursts.images > 0 && (
          <FindingCard
            finding={{ ...BURSTS, images: bursts.images, examples: bursts.largest }}
            scale={count(bursts.bursts, 'burst')}
            onShow={() => explorer.open(IN_BURSTS)}
          />
        )}
      </SimpleGrid>
      {clear.length > 0 && (
        <Card title="Nothing found">
          <Group gap="xs">
            {clear.map(({ name, title, usual }) => (
              <Button
                key={name}
                variant="default"
                size="xs"
                fw={500}
                component={usual === null ? 'span' : 'button'}
                leftSection={<IconCheck size={14} color="var(--mantine-color-teal-7)" />}
                onClick={() => usual !== null && setAdjusted(name)}
              >
                {title}
              </Button>
            ))}
          </Group>
        </Card>
      )}
      <Classes health={health} explorer={explorer} />
      {finding && (
        <ThresholdDialog
          finding={finding}
          onClose={() => setAdjusted(undefined)}
          onShow={() => show(finding)}
        />
      )}
    </Page>
  );
}
