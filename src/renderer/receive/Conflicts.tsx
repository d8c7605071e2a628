import { Box, Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { sort } from 'd3-array';
import { useState } from 'react';
import type { Conflict } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Viewer } from '../details/Viewer';
import { Thumbnails } from '../explorer/Thumbnails';
import { type Lens, useExplorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { countBoxes, list, number } from '../format';

const SHOWN = 6;

export function describeConflict({ kind, votes, label }: Conflict): string {
  const tallies = list(votes.map((vote) => `${vote.class} (${vote.votes})`));
  return {
    tie: `A tie: ${tallies}.`,
    outvoted: `They differ: ${tallies}. The first stands.`,
    'own label': `The vendor says ${votes[0].class}. Your own label, ${label}, stays.`,
  }[kind];
}

/** Ties, and answers that differ from the user's own label. A choice here is a label of the user's. */
export function Conflicts({ conflicts }: { conflicts: Conflict[] }) {
  const { task } = useWorkbench();
  if (conflicts.length === 0) return null;
  const more = conflicts.length - SHOWN;
  const Dispute = task.hasBoxes ? BoxDispute : ClassDispute;
  return (
    <Card title="For you to settle" text={more > 0 && `${number(more)} more will follow these.`}>
      {sort(conflicts, ({ kind }) => kind !== 'tie')
        .slice(0, SHOWN)
        .map((conflict) => (
          <Dispute key={conflict.id} conflict={conflict} />
        ))}
    </Card>
  );
}

function Subject({ conflict }: { conflict: Conflict }) {
  return (
    <>
      <Text size="sm" fw={500}>
        {conflict.path}
      </Text>
      <Text size="sm" c="dimmed">
        {describeConflict(conflict)}
      </Text>
    </>
  );
}

function ClassDispute({ conflict }: { conflict: Conflict }) {
  const { task, classes, edits } = useWorkbench();
  return (
    <Group role="group" aria-label={conflict.path} wrap="nowrap" align="flex-start">
      <Box w={112} flex="none">
        <Thumbnails ids={[conflict.id]} columns={1} />
      </Box>
      <Stack gap={6} miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Subject conflict={conflict} />
        <Group gap="xs">
          {conflict.votes.map((vote) => (
            <Button
              key={vote.class}
              variant="default"
              size="xs"
              onClick={() => edits.annotate([conflict.id], vote.contents)}
            >
              It is {vote.class}
            </Button>
          ))}
          {task.isSingle ? (
            <NativeSelect
              size="xs"
              aria-label="Another class"
              value=""
              data={[{ value: '', label: 'Another class…' }, ...classes.map(({ name }) => name)]}
              onChange={({ target }) => edits.label([conflict.id], target.value)}
            />
          ) : (
            <MendButton conflict={conflict} />
          )}
        </Group>
      </Stack>
    </Group>
  );
}

function BoxDispute({ conflict }: { conflict: Conflict }) {
  const { edits } = useWorkbench();
  return (
    <Stack role="group" aria-label={conflict.path} gap={6} style={{ overflowWrap: 'anywhere' }}>
      <Subject conflict={conflict} />
      <Group align="flex-end" gap="xs">
        {conflict.votes.map(({ contents }, place) => (
          <Stack key={place} w={240} gap={4}>
            <Thumbnails ids={[conflict.id]} columns={1} contents={[contents]} />
            <Button variant="default" size="xs" onClick={() => edits.annotate([conflict.id], contents)}>
              Take {contents.boxes.length === 0 ? 'nothing here' : countBoxes(contents.boxes.length)}
            </Button>
          </Stack>
        ))}
        <MendButton conflict={conflict} />
      </Group>
    </Stack>
  );
}

/** Opens the image in the viewer, to label it by hand. */
function MendButton({ conflict }: { conflict: Conflict }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" size="xs" onClick={() => setOpen(true)}>
        Label it yourself
      </Button>
      {isOpen && <OneImage conflict={conflict} onClose={() => setOpen(false)} />}
    </>
  );
}

function OneImage({ conflict: { id, path }, onClose }: { conflict: Conflict; onClose: () => void }) {
  const [lens] = useState<Lens>({
    filter: { scope: 'all', only: { title: path, ids: [id] } },
    sort: 'listed',
  });
  return (
    <Viewer
      explorer={{ ...useExplorer(lens, 0), viewer: 'viewing', setViewer: (next) => next ?? onClose() }}
    />
  );
}
