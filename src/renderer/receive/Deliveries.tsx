import { Group, Text } from '@mantine/core';
import type { Delivery } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Hint } from '../components/text';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { dateAndTime, images, lastPart } from '../format';
import { openSitting } from '../labeling/subjects';
import { useWorkbench } from '../workbench/workbench';

export function Deliveries({ deliveries, onUndone }: { deliveries: Delivery[]; onUndone: () => void }) {
  const { status, preview } = useWorkbench();

  if (deliveries.length === 0) return null;
  const undo = ({ id, file }: Delivery): void =>
    preview.show({
      title: `Undo the delivery of ${lastPart(file)}`,
      text: 'Its answers no longer count, and its images are pending again unless another delivery has them. The file is not touched, and can be taken again.',
      action: 'Undo the delivery',
      start: (request, call) => api.undoDelivery({ ...request, delivery: id }, call),
      onSaved: onUndone,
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
    </Card>
  );
}

function nameOf({ file, annotator }: Delivery): string {
  return annotator ? `${lastPart(file)}, by ${annotator}` : lastPart(file);
}
