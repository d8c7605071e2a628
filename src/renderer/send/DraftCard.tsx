import { Alert, Button, Code, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Batch, Status } from '../../main/api/contract';
import { Picture } from '../components/Picture';
import { queries } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { purchase } from '../format';
import { useExport } from './use-export';

const COLUMNS = 10;
const SHOWN = 2 * COLUMNS;

export function DraftCard({ status, batch }: { status: Status; batch: Batch }) {
  const { data: draft } = useQuery(queries.draft.queryOptions({ input: { project: status.project } }));
  const exportBatch = useExport(status, batch);
  const busy = useJobs().running !== null;
  return (
    <Paper component="section" aria-label={`Batch ${batch.id}`} withBorder p="lg">
      <Stack>
        <Title order={2} size="h4">
          Batch {batch.id}: {purchase(batch.budget, batch.cost)}
        </Title>
        <SimpleGrid cols={COLUMNS} spacing={4} verticalSpacing={4}>
          {draft?.picks.slice(0, Math.min(SHOWN, batch.budget)).map((image) => (
            <Picture
              key={image.id}
              status={status}
              image={image}
              size="thumbnail"
              style={{ width: '100%', aspectRatio: 1, objectFit: 'cover', borderRadius: 4 }}
            />
          ))}
        </SimpleGrid>
        <Text size="sm" c="dimmed">
          The export is a folder with copies of the images under <Code>images</Code>, named in{' '}
          {batch.pricing?.kind === 'hourly' ? 'the quickest order to label them' : 'rank order'}, and{' '}
          <Code>batch.csv</Code>, which lists them with an empty label column. The images are then pending,
          and no later batch has them again.
        </Text>
        {batch.stale && (
          <Alert color="yellow" role="note">
            The pool or the labels have changed since this batch was selected. Rank again in the Select step.
          </Alert>
        )}
        <Group justify="flex-end">
          <Button
            disabled={busy || batch.stale}
            leftSection={<IconPackageExport size={18} />}
            onClick={exportBatch}
          >
            Export batch
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
