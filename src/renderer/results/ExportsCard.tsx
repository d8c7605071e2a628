import { Button, Checkbox, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { PROJECT_FORMATS, type ProjectFormat, type Sent } from '../../main/api/contract';
import { Card } from '../components/Card';
import { RevealButton } from '../components/RevealButton';
import { Warning } from '../components/Warning';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useWorkbench } from '../explorer/workbench';
import { images, number } from '../format';
import { usePicker } from '../picker/picker';

const CONTENTS: Record<ProjectFormat, string> = {
  dataset: 'The labeled images in class folders, with a table of their labels.',
  features: 'Every image’s features, for your own code.',
  predictions: 'A table of every image, with the model’s guess and its confidence.',
  model: 'One ONNX file that takes an image and gives its class.',
};

export function ExportsCard({ hasModel }: { hasModel: boolean }) {
  const { project, name, labeled, modelLabeled } = useWorkbench().status;
  const { run, running } = useJobs();
  const pick = usePicker();
  const [modelLabels, setModelLabels] = useState(true);
  const [last, setLast] = useState<Sent & { format: ProjectFormat }>();
  const isReady = { dataset: labeled > 0, features: true, predictions: hasModel, model: hasModel };

  const exportAs = (format: ProjectFormat): void =>
    pick(
      { kind: 'new', title: `Export the ${format} to a new folder`, suggestedName: `${name} ${format}` },
      async (out) => {
        const sent = await run(`Exporting the ${format}`, (call) =>
          api.export({ project, format, out, modelLabels }, call),
        );
        setLast(sent && { ...sent, format });
      },
    );

  return (
    <Card title="Take it with you">
      <SimpleGrid cols={PROJECT_FORMATS.length}>
        {PROJECT_FORMATS.map((format) => (
          <Stack key={format} gap={6}>
            <Button
              variant="default"
              disabled={running !== null || !isReady[format]}
              onClick={() => exportAs(format)}
            >
              Export the {format}
            </Button>
            <Text size="xs" c="dimmed">
              {CONTENTS[format]}
            </Text>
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
      {last?.warnings?.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
      <Group justify="space-between" wrap="nowrap">
        <Text role="status" size="sm" style={{ overflowWrap: 'anywhere' }}>
          {last &&
            `${last.format === 'model' ? 'The model was' : images(last.images)} exported to ${last.folder}`}
        </Text>
        {last && <RevealButton path={last.folder} />}
      </Group>
    </Card>
  );
}
