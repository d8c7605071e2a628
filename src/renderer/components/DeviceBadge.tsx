import { Button, Popover, Stack, Text } from '@mantine/core';
import { IconBolt, IconCpu } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { finish } from '../../main/api/contract';
import { api, describeFailure } from '../engine/client';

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
  if (!data && !error) return null;

  const notes = data
    ? [`Training and ranking run on the ${data.gpu ? 'GPU' : 'CPU'}.`, ...data.advice]
    : [describeFailure(error)];
  return (
    <Popover width={340} position="bottom-end" shadow="md">
      <Popover.Target>
        <Button
          variant="subtle"
          color="gray"
          c="dimmed"
          size="compact-sm"
          fw={400}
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
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
