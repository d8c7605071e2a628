import { Button, Group, Text } from '@mantine/core';
import type { Ledger } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Confirm } from '../components/Confirm';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { dateAndTime, images, lastPart } from '../format';

export function Deliveries({
  project,
  deliveries,
  onUndo,
}: Pick<Ledger, 'deliveries'> & { project: string; onUndo: () => void }) {
  const { run, running } = useJobs();
  if (deliveries.length === 0) return null;
  function undo(delivery: number): void {
    onUndo();
    void run('Undoing the delivery', (call) => api.undoDelivery({ project, delivery }, call));
  }
  return (
    <Card title="Deliveries">
      {deliveries.map(({ id, file, receivedAt, images: answered }) => (
        <Group key={id} wrap="nowrap">
          <Text size="sm" flex={1} truncate title={file}>
            {lastPart(file)}
          </Text>
          <Text size="sm" c="dimmed">
            {images(answered)} · {dateAndTime(receivedAt)}
          </Text>
          <Confirm
            question="Its answers leave the project, and its images are pending again unless another delivery has them. The file is not touched."
            action="Take it back"
            onConfirm={() => undo(id)}
          >
            <Button
              variant="default"
              size="compact-sm"
              fz="xs"
              aria-label={`Undo ${lastPart(file)}`}
              disabled={running !== null}
            >
              Undo
            </Button>
          </Confirm>
        </Group>
      ))}
    </Card>
  );
}
