import { Badge, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Batch, Status } from '../../main/api/contract';
import { RevealButton } from '../components/RevealButton';
import { Confirm } from '../dialogs/Confirm';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { dateAndTime, purchase } from '../format';
import { ExportForm } from './ExportForm';

export function SentCard({ status, batch }: { status: Status; batch: Batch }) {
  const { id, budget, exportedAt, exportedTo, report } = batch;
  const { run, running } = useJobs();
  const [again, { toggle, close }] = useDisclosure();
  const sent = batch.state === 'sent';
  return (
    <Paper component="section" aria-label={`Batch ${id}`} withBorder p="md">
      <Stack gap="xs">
        <Group justify="space-between">
          <Title order={3} size="h5">
            Batch {id}
            {batch.audit && ', an audit'}: {purchase(budget, batch.cost, batch.costRange)}
          </Title>
          <Badge color={sent ? 'teal.9' : 'gray.7'} tt="none">
            {sent ? 'Exported' : 'Cancelled'}
          </Badge>
        </Group>
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {exportedAt && dateAndTime(exportedAt)} · {exportedTo}
          <br />
          Your own report: {report}
        </Text>
        {sent && (
          <Group gap="xs">
            {exportedTo && <RevealButton path={exportedTo}>Show the package</RevealButton>}
            {report && <RevealButton path={report}>Show your report</RevealButton>}
            <Button
              variant="default"
              size="xs"
              disabled={running !== null}
              aria-expanded={again}
              onClick={toggle}
            >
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
        {sent && again && <ExportForm status={status} batch={batch} onDone={close} />}
      </Stack>
    </Paper>
  );
}
