import { Button, Popover, Stack, Text } from '@mantine/core';
import { IconBolt, IconCpu } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { finish, textOf, type Device } from '../../main/api/contract';
import { api, failureOf, queryClient } from '../engine/client';
import { run } from '../engine/jobs';
import type { Start } from '../engine/runner';
import { MessageView } from '../messages/MessageView';
import { useRemedy } from '../messages/remedies';
import { pick } from '../picker/picker';

/** Starting the back end takes a core, which the first screen needs more. */
const DELAY_MS = 1000;

export function DeviceBadge() {
  const { data, error } = useQuery({
    queryKey: ['device'],
    async queryFn() {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      return finish(api.device(), () => {});
    },
    staleTime: 'static',
  });
  const [opened, setOpened] = useState(false);

  async function setUp(title: string, start: Start<Device>): Promise<void> {
    setOpened(false);
    const device = await run(title, start);
    if (device) queryClient.setQueryData(['device'], device);
  }
  function withPrefix(library: string, start: typeof api.setUpGpu): void {
    setOpened(false);
    pick({ kind: 'folder', title: `Choose the folder that holds ${library}'s lib` }, (prefix) =>
      setUp(`Setting up ${library}`, (call) => start({ prefix }, call)),
    );
  }
  useRemedy('setUpTensorflow', () => withPrefix('libtensorflow', api.setUpTensorflow));
  useRemedy('giveCuda', () => withPrefix('CUDA', api.setUpGpu));
  useRemedy('setUpGpu', () => setUp('Setting up CUDA', (call) => api.setUpGpu({}, call)));
  if (!data && !error) return null;

  const notes = data
    ? [`Training and ranking run on the ${data.gpu ? 'GPU' : 'CPU'}.`, ...data.advice]
    : [failureOf(error)];
  return (
    <Popover width={340} position="bottom-end" trapFocus returnFocus opened={opened} onChange={setOpened}>
      <Popover.Target>
        <Button
          variant="subtle"
          color="gray"
          c="dimmed"
          size="compact-sm"
          fw={400}
          onClick={() => setOpened(!opened)}
          leftSection={data?.gpu ? <IconBolt size={16} /> : <IconCpu size={16} />}
        >
          {data?.device ?? 'No back end'}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          {notes.map((note) => (
            <Text key={textOf(note)} size="sm">
              <MessageView message={note} />
            </Text>
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
