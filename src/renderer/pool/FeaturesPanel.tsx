import { Alert, Button, Group, Menu, Stack, Text, Title } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { AddRequest, Quality, Status } from '../../main/api/contract';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';

const QUALITY_TITLES: Record<Quality, string> = {
  balanced: 'DINOv2, for photographs',
  fast: 'DINOv2, fast: in two thirds of the time',
  best: 'DINOv2, best: sees finer detail',
};

export function FeaturesPanel({
  status,
  onChoose,
}: {
  status: Status;
  onChoose: (choice: Pick<AddRequest, 'features' | 'quality'>) => void;
}) {
  const { features, featureAdvice, poolFolder } = status;
  const pick = usePicker();
  const busy = useJobs().running !== null;
  const chooseFile = (file: string): void => onChoose({ features: file });

  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={2} size="h5">
          Features
        </Title>
        <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <Button
              variant="default"
              size="xs"
              disabled={busy}
              aria-label="Change the features"
              rightSection={<IconChevronDown size={14} />}
            >
              Change
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {(['balanced', 'fast', 'best'] as const).map((quality) => (
              <Menu.Item key={quality} disabled={!poolFolder} onClick={() => onChoose({ quality })}>
                {QUALITY_TITLES[quality]}
              </Menu.Item>
            ))}
            <Menu.Item disabled={!poolFolder} onClick={() => onChoose({ features: 'builtin' })}>
              Built in: quick, and needs no model
            </Menu.Item>
            <Menu.Item
              onClick={() =>
                pick({ kind: 'features', title: 'Choose an ONNX model or a file of features' }, chooseFile)
              }
            >
              Your own model or features…
            </Menu.Item>
            <Menu.Item
              onClick={() => pick({ kind: 'folder', title: 'Choose a folder of feature files' }, chooseFile)}
            >
              A folder of features from a cluster…
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {features
          ? features[0].toUpperCase() + features.slice(1)
          : 'Photographs will be described by DINOv2.'}
      </Text>
      {featureAdvice && (
        <Alert color="blue" p="xs" role="note" styles={{ message: { fontSize: 13 } }}>
          {featureAdvice}
          <Button size="xs" mt="xs" display="block" onClick={() => onChoose({ quality: 'balanced' })}>
            {features?.startsWith('DINOv2') ? 'Read them again, larger' : 'Use DINOv2 instead'}
          </Button>
        </Alert>
      )}
    </Stack>
  );
}
