import { Box, Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { sort } from 'd3';
import type { Conflict } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Thumbnails } from '../explorer/Thumbnails';
import { useWorkbench } from '../explorer/workbench';
import { list, number } from '../format';

const SHOWN = 6;

export function describeConflict({ kind, votes, label }: Conflict): string {
  return kind === 'tie'
    ? `A tie: ${list(votes.map((vote) => `${vote.class} (${vote.votes})`))}.`
    : `The vendor says ${votes[0].class}. Your own label, ${label}, stays.`;
}

/** Ties, and answers that differ from the user's own label. A choice here is a label of the user's. */
export function Conflicts({ conflicts }: { conflicts: Conflict[] }) {
  const { classes, edits } = useWorkbench();
  if (conflicts.length === 0) return null;
  const more = conflicts.length - SHOWN;
  return (
    <Card title="For you to settle" text={more > 0 && `${number(more)} more will follow these.`}>
      {sort(conflicts, ({ kind }) => kind !== 'tie')
        .slice(0, SHOWN)
        .map((conflict) => (
          <Group key={conflict.id} role="group" aria-label={conflict.path} wrap="nowrap" align="flex-start">
            <Box w={112} flex="none">
              <Thumbnails ids={[conflict.id]} columns={1} />
            </Box>
            <Stack gap={6} miw={0} style={{ overflowWrap: 'anywhere' }}>
              <Text size="sm" fw={500}>
                {conflict.path}
              </Text>
              <Text size="sm" c="dimmed">
                {describeConflict(conflict)}
              </Text>
              <Group gap="xs">
                {conflict.votes.map((vote) => (
                  <Button
                    key={vote.class}
                    variant="default"
                    size="xs"
                    onClick={() => edits.label([conflict.id], vote.class)}
                  >
                    It is {vote.class}
                  </Button>
                ))}
                <NativeSelect
                  size="xs"
                  aria-label="Another class"
                  value=""
                  data={[{ value: '', label: 'Another class…' }, ...classes.map(({ name }) => name)]}
                  onChange={({ target }) => edits.label([conflict.id], target.value)}
                />
              </Group>
            </Stack>
          </Group>
        ))}
    </Card>
  );
}
