import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconFolders, IconKeyboard, IconTable } from '@tabler/icons-react';
import type { Status } from '../../main/api/contract';
import { ClassBars } from '../charts/ClassBars';
import { ClassesButton } from '../classes/ClassesButton';
import { desktop } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';
import { LabelSourceRow } from './LabelSourceRow';
import { TaskChoice } from './TaskChoice';

export function LabelsPanel({
  status,
  onAdd,
  onLabel,
}: {
  status: Status;
  onAdd: (path: string) => void;
  onLabel: () => void;
}) {
  const pick = usePicker();
  const busy = useJobs().running !== null;
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        Labels
      </Title>
      <TaskChoice status={status} />
      {status.labelSources.length === 0 && (
        <Text size="sm" c="dimmed">
          A few hundred labeled images teach labelpick what is useful. {desktop ? 'Drop or choose' : 'Choose'}{' '}
          a folder with a subfolder for each class, a table with path and label columns, or boxes as YOLO,
          COCO or VOC. With none yet, make them here.
        </Text>
      )}
      {status.labelSources.map((source) => (
        <LabelSourceRow key={source.id} source={source} />
      ))}
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={busy}
          leftSection={<IconFolders size={14} />}
          onClick={() =>
            pick(
              { kind: 'folder', title: 'Choose the folder of class folders, or a dataset with boxes' },
              onAdd,
            )
          }
        >
          {status.boxes ? 'Add a dataset' : 'Add class folders'}
        </Button>
        <Button
          variant="default"
          size="xs"
          disabled={busy}
          leftSection={<IconTable size={14} />}
          onClick={() =>
            pick({ kind: 'labels', title: 'Choose a table, or a labeling tool’s export' }, onAdd)
          }
        >
          Add a table
        </Button>
        <Button
          variant="default"
          size="xs"
          disabled={busy || status.pool === 0}
          leftSection={<IconKeyboard size={14} />}
          onClick={onLabel}
        >
          Label some here
        </Button>
        <ClassesButton />
      </Group>
      <ClassBars label="Classes" classes={status.classes} boxes={status.boxes} />
    </Stack>
  );
}
