import { Button, Popover, Stack, Text } from '@mantine/core';
import { IconBolt, IconCpu } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { finish } from '../../main/api/contract';
import { api, describeFailure, queryClient } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';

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
  const { run } = useJobs();
  const pick = usePicker();
  if (!data && !error) return null;

  function chooseLibrary(): void {
    setOpened(false);
    pick({ kind: 'folder', title: "Choose the folder that holds libtensorflow's lib" }, async (prefix) => {
      const device = await run('Setting up TensorFlow', (call) => api.setUpTensorflow({ prefix }, call));
      if (device) queryClient.setQueryData(['device'], device);
    });
  }

  const notes = data
    ? [`Training and ranking run on the ${data.gpu ? 'GPU' : 'CPU'}.`, ...data.advice]
    : [describeFailure(error)];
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
            <Text key={note} size="sm">
              {note}
            </Text>
          ))}
          {data && data.advice.length > 0 && (
            <JobButton onClick={chooseLibrary}>Choose a libtensorflow</JobButton>
          )}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
