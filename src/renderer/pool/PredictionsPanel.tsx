import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { Status } from '../../main/api/contract';
import { useJobs } from '../engine/jobs';
import { images, lastPart } from '../format';
import { usePicker } from '../picker/picker';
import { useAdd } from './adding';

export function PredictionsPanel({ status: { predictions, pool } }: { status: Status }) {
  const [add, pick] = [useAdd(), usePicker()];
  const disabled = useJobs().running !== null || (pool === 0 && !predictions);
  const use = (location: string): void => add({ predictions: location });

  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        Your own model
      </Title>
      <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {predictions
          ? `${lastPart(predictions.location)} has predictions for ${images(predictions.images)} (${predictions.readAs}).`
          : 'If you have one, its predictions tell labelpick what it is unsure of.'}
      </Text>
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={disabled}
          onClick={() =>
            pick(
              { kind: 'labels', title: 'Choose COCO results, MegaDetector JSON or a table of scores' },
              use,
            )
          }
        >
          Add predictions
        </Button>
        <Button
          variant="default"
          size="xs"
          disabled={disabled}
          onClick={() => pick({ kind: 'folder', title: 'Choose the folder of YOLO text files' }, use)}
        >
          Add YOLO’s folder
        </Button>
        {predictions && (
          <Button variant="default" size="xs" disabled={disabled} onClick={() => add({ predictions: null })}>
            Remove them
          </Button>
        )}
      </Group>
    </Stack>
  );
}
