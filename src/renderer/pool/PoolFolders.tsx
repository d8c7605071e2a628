import { ActionIcon, Button, Group, Menu, Stack, Text } from '@mantine/core';
import { IconDots, IconPlus, IconRefresh } from '@tabler/icons-react';
import { PLACES, WITHOUT_FFMPEG, type Status } from '../../main/api/contract';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useWorkbench } from '../explorer/workbench';
import { NumberField } from '../fields/NumberField';
import { images } from '../format';
import { usePicker } from '../picker/picker';
import { useAdd } from './adding';

/** The pool's folders, and what can be done with each. */
export function PoolFolders({ status: { poolFolders, unread, framesEvery, skipped } }: { status: Status }) {
  const [add, pick] = [useAdd(), usePicker()];
  const { running, run } = useJobs();
  const { attributes } = useWorkbench().items;
  const busy = running !== null;

  async function getFfmpeg(): Promise<void> {
    if (await run('Setting up ffmpeg', (call) => api.setUpFfmpeg(undefined, call))) add({});
  }

  return (
    <>
      {poolFolders.map(({ folder, items, isAway }) => (
        <Group key={folder} role="group" aria-label={folder} gap="xs" wrap="nowrap" align="flex-start">
          <Stack gap={0} flex={1}>
            <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
              {folder}
            </Text>
            <Text size="xs" c="dimmed">
              {images(items)}
              {isAway && ' · not connected'}
            </Text>
          </Stack>
          <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
            <Menu.Target>
              <ActionIcon
                variant="subtle"
                color="gray"
                size="sm"
                aria-label={`Change ${folder}`}
                disabled={busy}
              >
                <IconDots size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item
                onClick={() =>
                  pick({ kind: 'folder', title: 'Choose the folder that takes its place' }, (moved) =>
                    add({ addPool: [moved], removePool: [folder] }),
                  )
                }
              >
                Relocate or replace…
              </Menu.Item>
              <Menu.Item disabled={poolFolders.length === 1} onClick={() => add({ removePool: [folder] })}>
                Remove from the pool, and keep its labels
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
      ))}
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={busy}
          leftSection={<IconPlus size={14} />}
          onClick={() =>
            pick({ kind: 'folder', title: 'Choose another folder for the pool' }, (folder) =>
              add({ addPool: [folder] }),
            )
          }
        >
          Add a folder
        </Button>
        <Button
          variant="default"
          size="xs"
          disabled={busy}
          leftSection={<IconRefresh size={14} />}
          onClick={() => add({})}
        >
          {unread > 0 ? 'Go on reading' : 'Scan again'}
        </Button>
        {skipped.some(({ reason }) => reason === WITHOUT_FFMPEG) && (
          <Button variant="default" size="xs" disabled={busy} onClick={() => void getFfmpeg()}>
            Download ffmpeg, to read the videos
          </Button>
        )}
      </Group>
      {attributes.some(({ name }) => name === PLACES.clip) && (
        <NumberField
          size="xs"
          label="Seconds between a video’s frames"
          disabled={busy}
          min={0.01}
          max={3600}
          decimals={3}
          value={framesEvery}
          onCommit={(seconds) => add({ framesEvery: seconds })}
        />
      )}
    </>
  );
}
