import { Checkbox, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { isDatasetName, type PickRequest, type ProjectFormat, type Sent } from '../../main/api/contract';
import { Card } from '../components/Card';
import { RevealButton } from '../components/RevealButton';
import { SmallPrint } from '../components/text';
import { Warnings } from '../components/Warning';
import { api, queries } from '../engine/client';
import { run } from '../engine/jobs';
import { images, number } from '../format';
import { PathButton } from '../picker/picker';
import { useWorkbench } from '../workbench/workbench';

const EXPORTS: Record<ProjectFormat, { title: string; text: string }> = {
  dataset: {
    title: 'the dataset',
    text: 'The labeled images, with a table of their labels or a PNG of their masks.',
  },
  coco: {
    title: 'as COCO',
    text: 'The labeled images, with their objects in one JSON file for each split.',
  },
  yolo: {
    title: 'as YOLO',
    text: 'The same with a text file for each image, ready for Ultralytics.',
  },
  features: { title: 'the features', text: 'Every image’s features, for your own code.' },
  predictions: {
    title: 'the predictions',
    text: 'What the model makes of every image, and how sure it is.',
  },
  model: {
    title: 'the model',
    text: 'One ONNX file that takes an image and gives its label.',
  },
};

export function ExportsCard({ hasModel }: { hasModel: boolean }) {
  const { project, name, labeled, modelLabeled } = useWorkbench().status;
  const offered = useQuery(queries.formatsOnOffer.queryOptions({ input: { project } })).data?.exports ?? [];
  const [modelLabels, setModelLabels] = useState(true);
  const [last, setLast] = useState<Sent & { format: ProjectFormat }>();
  const isReady = (format: ProjectFormat): boolean =>
    isDatasetName(format) ? labeled > 0 : format === 'features' || hasModel;

  async function exportAs(format: ProjectFormat, out: string): Promise<void> {
    const request = { project, format, out, modelLabels };
    const sent = await run(`Exporting ${EXPORTS[format].title}`, (call) => api.export(request, call));
    setLast(sent && { ...sent, format });
  }
  const askFor = (format: ProjectFormat): PickRequest => ({
    kind: 'new',
    title: `Export ${EXPORTS[format].title} to a new folder`,
    suggestedName: `${name} ${format}`,
  });

  return (
    <Card title="Take it with you">
      <SimpleGrid minColWidth="12em" autoFlow="auto-fit">
        {offered.map((format) => (
          <Stack key={format} gap={6}>
            <PathButton
              size="sm"
              disabled={!isReady(format)}
              ask={askFor(format)}
              onPick={(out) => exportAs(format, out)}
            >
              Export {EXPORTS[format].title}
            </PathButton>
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
