import { Group, Loader, Stack, Table, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { textOf, type Message, type Skipped } from '../../main/api/contract';
import { DialogButton } from '../dialogs/Dialog';
import { describeFailure } from '../engine/client';
import { number } from '../format';
import { SmallButton } from './buttons';
import { Hint } from './text';
import { Failure } from './Warning';

interface Props {
  title: string;
  explanation: string;
  problems: { path: string; reason: Message }[];
  /** If `problems` are only the first. */
  rest?: { total: number; read: (offset: number, limit: number, signal: AbortSignal) => Promise<Skipped[]> };
}

const PAGE = 200;

/** A button that opens the list. With no problems there is nothing. */
export function ProblemList({ title, ...list }: Props) {
  if (list.problems.length === 0) return null;
  return (
    <DialogButton
      size="compact-sm"
      fz="xs"
      w="fit-content"
      leftSection={<IconAlertTriangle size={14} color="var(--mantine-color-orange-7)" />}
      dialog={{ title, size: 'xl', children: <Pages {...list} /> }}
    >
      {title}
    </DialogButton>
  );
}

function Pages({ explanation, problems, rest }: Omit<Props, 'title'>) {
  const [start, setStart] = useState(0);
  const total = rest?.total ?? problems.length;
  const end = Math.min(total, start + PAGE);
  const isHeld = end <= problems.length;
  const { data: read, error } = useQuery({
    queryKey: ['problems', useId(), start],
    queryFn: ({ signal }) => rest?.read(start, PAGE, signal) ?? [],
    enabled: !isHeld,
    staleTime: 'static',
    gcTime: 0,
  });
  const rows = isHeld ? problems.slice(start, end) : read;

  return (
    <Stack gap="sm">
      <Hint>{explanation}</Hint>
      {total > PAGE && (
        <Group gap="xs">
          <Text role="status" size="sm" flex={1}>
            {number(start + 1)} to {number(end)} of {number(total)}
          </Text>
          {!rows && !error && <Loader size="xs" role="progressbar" aria-label="Reading the page" />}
          <SmallButton disabled={start === 0} onClick={() => setStart(start - PAGE)}>
            Previous
          </SmallButton>
          <SmallButton disabled={end === total} onClick={() => setStart(end)}>
            Next
          </SmallButton>
        </Group>
      )}
      {error && <Failure>{describeFailure(error)}</Failure>}
      <Table
        data={{ head: ['File', 'Why'], body: rows?.map(({ path, reason }) => [path, textOf(reason)]) }}
        layout="fixed"
      />
    </Stack>
  );
}
