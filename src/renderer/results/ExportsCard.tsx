import { Button, Checkbox, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import {
  isDatasetName,
  PROJECT_FORMATS,
  type ProjectFormat,
  type Sent,
  type TaskTraits,
} from '../../main/api/contract';
import { Card } from '../components/Card';
import { RevealButton } from '../components/RevealButton';
import { SmallPrint } from '../components/text';
import { Warnings } from '../components/Warning';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useWorkbench } from '../explorer/workbench';
import { images, number } from '../format';
import { usePicker } from '../picker/picker';

const EXPORTS: Record<ProjectFormat, { title: string; text: string; fits: (task: TaskTraits) => boolean }> = {
  dataset: {
    title: 'the dataset',
    text: 'The labeled images, with a table of their labels.',
    fits: ({ hasBoxes }) => !hasBoxes,
  },
  coco: {
    title: 'as COCO',
    text: 'The labeled images, with their boxes in one JSON file for each split.',
    fits: ({ hasBoxes }) => hasBoxes,
  },
  yolo: {
    title: 'as YOLO',
    text: 'The same with a text file for each image, ready for Ultralytics.',
    fits: ({ hasBoxes }) => hasBoxes,
  },
  features: { title: 'the features', text: 'Every image’s features, for your own code.', fits: () => true },
  predictions: {
    title: 'the predictions',
    text: 'A table of every image, with the model’s guess and its confidence.',
    fits: ({ isSingle }) => isSingle,
  },
  model: {
    title: 'the model',
    text: 'One ONNX file that takes an image and gives its class.',
    fits: ({ isSingle }) => isSingle,
  },
};

export function ExportsCard({ hasModel }: { hasModel: boolean }) {
  const { status, task } = useWorkbench();
  const { project, name, labeled, modelLabeled } = status;
  const offered = PROJECT_FORMATS.filter((format) => EXPORTS[format].fits(task));
  const { run, running } = useJobs();
  const pick = usePicker();
  const [modelLabels, setModelLabels] = useState(true);
  const [last, setLast] = useState<Sent & { format: ProjectFormat }>();
  const isReady = (format: ProjectFormat): boolean =>
    isDatasetName(format) ? labeled > 0 : format === 'features' || hasModel;

  const exportAs = (format: ProjectFormat): void =>
    pick(
      {
        kind: 'new',
        title: `Export ${EXPORTS[format].title} to a new folder`,
        suggestedName: `${name} ${format}`,
      },
      async (out) => {
        const sent = await run(`Exporting ${EXPORTS[format].title}`, (call) =>
          api.export({ project, format, out, modelLabels }, call),
        );
        setLast(sent && { ...sent, format });
      },
    );

  return (
    <Card title="Take it with you">
      <SimpleGrid type="container" cols={{ base: 1, '26em': 2, '52em': offered.length }}>
        {offered.map((format) => (
          <Stack key={format} gap={6}>
            <Button
              variant="default"
              disabled={running !== null || !isReady(format)}
              onClick={() => exportAs(format)}
            >
              Export {EXPORTS[format].title}
            </Button>
            <SmallPrint>{EXPORTS[format].text}</SmallPrint>
          </Stack>
        ))}
      </SimpleGrid>
      {modelLabeled > 0 && (
        <Checkbox
          label={`Include the model’s ${number(modelLabeled)} labels, marked as such`}
          checked={modelLabels}
          onChange={({ target }) => setModelLabels(target.checked)}
        />
      )}
      <Warnings messages={last?.warnings} />
      <Group justify="space-between" wrap="nowrap">
        <Text role="status" size="sm">
          {last &&
            `${last.format === 'model' ? 'The model was' : images(last.images)} exported to ${last.folder}`}
        </Text>
        {last && <RevealButton path={last.folder} />}
      </Group>
    </Card>
  );
}
