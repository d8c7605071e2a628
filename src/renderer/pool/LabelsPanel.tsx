import { ActionIcon, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconFolders, IconKeyboard, IconTable, IconX } from '@tabler/icons-react';
import type { Status } from '../../main/api/contract';
import { ClassBars } from '../components/ClassBars';
import { Confirm } from '../components/Confirm';
import { api, desktop } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { lastPart, number } from '../format';
import { usePicker } from '../picker/picker';
import { ProblemList } from '../components/ProblemList';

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
      {status.labelSources.length === 0 && (
        <Text size="sm" c="dimmed">
          A few hundred labeled images teach labelpick what is useful. {desktop ? 'Drop or choose' : 'Choose'}{' '}
          a folder with a subfolder for each class, or a table with path and label columns. With none yet,
          make them here.
        </Text>
      )}
      {status.labelSources.map((source) => (
        <Source key={source.id} project={status.project} source={source} />
      ))}
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={busy}
          leftSection={<IconFolders size={14} />}
          onClick={() => pick({ kind: 'folder', title: 'Choose the folder of class folders' }, onAdd)}
        >
          Add class folders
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
      </Group>
      <ClassBars label="Classes" classes={status.classes} />
    </Stack>
  );
}

function Source({
  project,
  source: { id, kind, location, labels, unused },
}: {
  project: string;
  source: Status['labelSources'][number];
}) {
  const { run, running } = useJobs();
  // These have no other copy, so they cannot be removed at a stroke.
  const isOwn = kind === 'window' || kind === 'received';
  const name = isOwn ? { window: 'Made here', received: 'From vendors' }[kind] : lastPart(location);
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1} truncate title={location}>
          {name}
        </Text>
        <Text size="sm" c="dimmed">
          {number(labels)} {labels === 1 ? 'label' : 'labels'}
        </Text>
        <Confirm
          question={`Remove the labels of ${location} from this project? The files are not touched.`}
          action="Remove"
          onConfirm={() =>
            void run('Removing labels', (call) => api.removeLabels({ project, source: id }, call))
          }
        >
          <ActionIcon
            variant="subtle"
            color="gray"
            size="sm"
            aria-label={`Remove the labels of ${name}`}
            disabled={running !== null}
            style={{ visibility: isOwn ? 'hidden' : undefined }}
          >
            <IconX size={14} />
          </ActionIcon>
        </Confirm>
      </Group>
      <ProblemList
        title={`${number(unused.length)} not used`}
        explanation={`These entries of ${location} gave no label.`}
        problems={unused}
      />
    </>
  );
}
