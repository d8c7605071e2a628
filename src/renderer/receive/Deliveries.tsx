import { Group, Text } from '@mantine/core';
import type { Delivery, Ledger } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Hint } from '../components/text';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { dateAndTime, images, lastPart } from '../format';
import { openSitting } from '../labeling/subjects';
import { useWorkbench } from '../workbench/workbench';

export function Deliveries({ ledger, onChanged }: { ledger: Ledger; onChanged: () => void }) {
  const [{ deliveries, undone }, { status, preview }] = [ledger, useWorkbench()];

  if (deliveries.length + undone.length === 0) return null;
  const undo = ({ id, file }: Delivery): void =>
    preview.show({
      title: `Undo the delivery of ${lastPart(file)}`,
      text: 'Its answers no longer count, and its images are pending again unless another delivery has them. You can restore it afterwards.',
      action: 'Undo the delivery',
      start: (request, call) => api.undoDelivery({ ...request, delivery: id }, call),
      onSaved: onChanged,
      isUndo: true,
    });
  const restore = ({ id, file }: Delivery): void =>
    preview.show({
      title: `Restore the delivery of ${lastPart(file)}`,
      text: 'Its answers count again, as if it had never been undone.',
      action: 'Restore the delivery',
      start: (request, call) => api.restoreDelivery({ ...request, delivery: id }, call),
      onSaved: onChanged,
      isUndo: true,
    });
  return (
    <Card title="Deliveries">
      {deliveries.map((delivery) => (
        <Group key={delivery.id} wrap="nowrap">
          <Text size="sm" flex={1} truncate title={delivery.file}>
            {nameOf(delivery)}
          </Text>
          <Hint>
            {images(delivery.images)} · {dateAndTime(delivery.receivedAt)}
          </Hint>
          {status.hasImages && (
            <JobButton
              size="compact-sm"
              fz="xs"
              aria-label={`Review ${nameOf(delivery)}`}
              onClick={() => openSitting({ kind: 'delivery', id: delivery.id })}
            >
              Review
            </JobButton>
          )}
          <JobButton
            size="compact-sm"
            fz="xs"
            aria-label={`Undo ${nameOf(delivery)}`}
            onClick={() => undo(delivery)}
          >
            Undo
          </JobButton>
        </Group>
      ))}
      {undone.map((delivery) => (
        <Group key={delivery.id} wrap="nowrap">
          <Text size="sm" c="dimmed" flex={1} truncate title={delivery.file}>
            {nameOf(delivery)}
          </Text>
          <Hint>{images(delivery.images)} · undone</Hint>
          <JobButton
            size="compact-sm"
            fz="xs"
            aria-label={`Restore ${nameOf(delivery)}`}
            onClick={() => restore(delivery)}
          >
            Restore
          </JobButton>
        </Group>
      ))}
    </Card>
  );
}

function nameOf({ file, annotator }: Delivery): string {
  return annotator ? `${lastPart(file)}, by ${annotator}` : lastPart(file);
}
