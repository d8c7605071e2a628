import { Alert, Button, Group, Menu, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChevronDown } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Status } from '../../main/api/contract';
import { queries } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';
import { ModelDialog } from './ModelDialog';

export function FeaturesPanel({
  status,
  onChoose,
}: {
  status: Status;
  onChoose: (features: string) => void;
}) {
  const { features, featureAdvice, poolFolder } = status;
  const { data: model } = useQuery(queries.model.queryOptions());
  const [asking, dialog] = useDisclosure();
  const pick = usePicker();
  const busy = useJobs().running !== null;
  if (!model) return null;

  // With no pool yet, having the model is enough: photographs will get it by default.
  const switchToModel = (): void => void (poolFolder && onChoose(model.name));
  const wantModel = model.installed ? switchToModel : dialog.open;
  const first = model.installed
    ? 'Photographs will be described by DINOv2.'
    : 'Photographs are described best by DINOv2, which is not set up.';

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
            <Menu.Item disabled={!poolFolder && (model.installed || !status.hasImages)} onClick={wantModel}>
              DINOv2, for photographs
            </Menu.Item>
            <Menu.Item disabled={!poolFolder} onClick={() => onChoose('builtin')}>
              Built in: quick, and needs no model
            </Menu.Item>
            <Menu.Item
              onClick={() =>
                pick({ kind: 'features', title: 'Choose an ONNX model or a file of features' }, onChoose)
              }
            >
              Your own model or features…
            </Menu.Item>
            <Menu.Item
              onClick={() => pick({ kind: 'folder', title: 'Choose a folder of feature files' }, onChoose)}
            >
              A folder of features from a cluster…
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {features ? features[0].toUpperCase() + features.slice(1) : first}
      </Text>
      {featureAdvice && (
        <Alert color="blue" p="xs" role="note" styles={{ message: { fontSize: 13 } }}>
          {featureAdvice}
          <Button size="xs" mt="xs" display="block" onClick={wantModel}>
            Use DINOv2 instead
          </Button>
        </Alert>
      )}
      {asking && <ModelDialog model={model} onClose={dialog.close} onReady={switchToModel} />}
    </Stack>
  );
}
