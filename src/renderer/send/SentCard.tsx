import { Badge, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { Batch, Status } from '../../main/api/contract';
import { Confirm } from '../components/Confirm';
import { RevealButton } from '../components/RevealButton';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { dateAndTime, purchase } from '../format';
import { useExport } from './use-export';

export function SentCard({ status, batch }: { status: Status; batch: Batch }) {
  const { id, budget, exportedAt, exportedTo } = batch;
  const { run, running } = useJobs();
  const exportAgain = useExport(status, batch);
  const sent = batch.state === 'sent';
  return (
    <Paper component="section" aria-label={`Batch ${id}`} withBorder p="md">
      <Stack gap="xs">
        <Group justify="space-between">
          <Title order={3} size="h5">
            Batch {id}: {purchase(budget, batch.cost)}
          </Title>
          <Badge variant="light" color={sent ? 'teal' : 'gray'}>
            {sent ? 'Exported' : 'Cancelled'}
          </Badge>
        </Group>
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {exportedAt && dateAndTime(exportedAt)} · {exportedTo}
        </Text>
        {sent && (
          <Group gap="xs">
            {exportedTo && <RevealButton path={exportedTo} />}
            <Button variant="default" size="xs" disabled={running !== null} onClick={exportAgain}>
              Export again
            </Button>
            <Confirm
              question="Its unlabeled images go back to the pool, and may be picked again. The exported folder is not touched."
              action={`Cancel batch ${id}`}
              onConfirm={() =>
                void run('Cancelling the batch', (call) =>
                  api.cancelBatch({ project: status.project, batch: id }, call),
                )
              }
            >
              <Button variant="default" size="xs" disabled={running !== null}>
                Cancel the batch
              </Button>
            </Confirm>
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
