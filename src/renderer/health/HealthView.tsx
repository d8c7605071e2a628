import { Alert, Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconCheck, IconStethoscope } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { sum } from 'd3';
import { useState } from 'react';
import type { Finding, FindingName, Health } from '../../main/api/contract';
import { Activity } from '../components/Activity';
import { Awaiting } from '../components/Awaiting';
import { Card, Page } from '../components/Card';
import { PairedBars } from '../components/PairedBars';
import { queries } from '../engine/client';
import { sortFor } from '../explorer/sorting';
import { Thumbnails } from '../explorer/Thumbnails';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { images, number, percent } from '../format';
import { ThresholdDialog } from './ThresholdDialog';

const EXAMPLES = 4;
const MOST_CLUSTERS = 6;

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

  const show = ({ name, among }: Finding): void =>
    explorer.open({ filter: { scope: among, flag: name }, sort: sortFor(name) });
  const clear = health.findings.filter((finding) => finding.images === 0);
  const finding = health.findings.find(({ name }) => name === adjusted);
  return (
    <Page label="Pool health">
      <Group justify="space-between" wrap="nowrap" h={24}>
        <Text size="sm" c="dimmed" truncate>
          Nothing here is left out of a batch unless you say so.
        </Text>
        <Activity name="Survey" {...surveying} />
      </Group>
      {(surveying.state === 'failed' || surveying.state === 'stopped') && (
        <Alert color="yellow" p="sm" role="note">
          This may be out of date. {surveying.failure}
          <Button size="xs" mt="xs" display="block" onClick={surveying.restart}>
            Survey again
          </Button>
        </Alert>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '480px': 2, '760px': 3, '1100px': 4 }}>
        {health.findings.map(
          (found) =>
            found.images > 0 && (
              <FindingCard
                key={found.name}
                finding={found}
                of={found.among === 'labeled' ? status.labeled : health.pool}
                onShow={() => show(found)}
                onAdjust={() => setAdjusted(found.name)}
              />
            ),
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

function FindingCard({
  finding,
  of,
  onShow,
  onAdjust,
}: {
  finding: Finding;
  of: number;
  onShow: () => void;
  onAdjust: () => void;
}) {
  const { title, meaning, groups, among } = finding;
  const scale =
    groups === null
      ? `${percent(finding.images / of, 1)}${among === 'labeled' ? ' of labels' : ''}`
      : `in ${number(groups)} ${groups === 1 ? 'group' : 'groups'}`;
  return (
    <Card
      title={title}
      aside={
        <Text size="sm" c="dimmed" flex="none">
          {scale}
        </Text>
      }
    >
      <Thumbnails ids={finding.examples.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <Text size="xs" c="dimmed" flex={1}>
        {meaning}
      </Text>
      <Group gap="xs" justify="space-between" wrap="nowrap">
        <Button variant="light" size="xs" onClick={onShow}>
          Show {images(finding.images)}
        </Button>
        {finding.usual !== null && (
          <Button
            variant="subtle"
            color="gray"
            size="xs"
            px={8}
            leftSection={<IconAdjustmentsHorizontal size={14} />}
            onClick={onAdjust}
          >
            Threshold
          </Button>
        )}
      </Group>
    </Card>
  );
}

function Classes({ health: { mix, clusters }, explorer }: { health: Health; explorer: Explorer }) {
  if (mix.length === 0) {
    return (
      <Card
        title="Class mix"
        text="With 20 labels in two classes, the survey also guesses the pool’s classes, checks the labels, and looks for classes that they lack."
      />
    );
  }
  const [predicted, labeled] = [
    sum(mix, (entry) => entry.predicted) || 1,
    sum(mix, (entry) => entry.labeled) || 1,
  ];
  return (
    <SimpleGrid type="container" cols={{ base: 1, '860px': clusters.length > 0 ? 2 : 1 }}>
      <Card
        title="Class mix"
        text="The likeliest class of each sound image in the pool, beside the labels. It is a guess from few labels."
      >
        <PairedBars
          headings={['Class', 'Pool', 'Labels']}
          rows={mix
            .toSorted((a, b) => b.predicted - a.predicted)
            .map((entry) => ({
              name: entry.class,
              shares: [entry.predicted / predicted, entry.labeled / labeled],
            }))}
          onOpen={(name) => explorer.open({ filter: { scope: 'pool', class: name }, sort: 'class' })}
        />
      </Card>
      {clusters.length > 0 && (
        <Card
          title="Clusters far from every label"
          text="If one is a class of its own, label a few of its images. DULO takes the labels to have every class, and would pass it over."
        >
          {clusters.slice(0, MOST_CLUSTERS).map((ids, place) => (
            <Stack key={ids[0]} gap={2}>
              <Text size="xs" fw={500}>
                Cluster {place + 1} · {images(ids.length)}
              </Text>
              <Thumbnails
                ids={ids.slice(0, 2 * EXAMPLES)}
                columns={2 * EXAMPLES}
                action={{
                  label: `Show cluster ${place + 1}`,
                  run: () => explorer.openList(`Cluster ${place + 1}`, ids),
                }}
              />
            </Stack>
          ))}
        </Card>
      )}
    </SimpleGrid>
  );
}
