import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { sort } from 'd3';
import { useState } from 'react';
import { fromFlatLabel, type Conflict } from '../../main/api/contract';
import { Card } from '../components/Card';
import { onFirstClick } from '../components/first-click';
import { LabelField } from '../details/LabelField';
import { Viewer } from '../details/Viewer';
import { Thumbnails } from '../explorer/Thumbnails';
import { type Lens, useExplorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { countBoxes, list, number } from '../format';

const FIRST_SHOWN = 6;

const MORE_AT_ONCE = 50;

interface DisputeProps {
  conflict: Conflict;
  /** In the viewer, to look closely or to label it by hand. */
  onOpen: () => void;
}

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
  const [shown, setShown] = useState(FIRST_SHOWN);
  // Here and not in its row, which goes when a label settles it.
  const [opened, setOpened] = useState<Conflict>();
  const viewer = opened && <OneImage conflict={opened} onClose={() => setOpened(undefined)} />;
  if (conflicts.length === 0 && !opened) return null;
  const more = conflicts.length - shown;
  const Dispute = task.hasBoxes ? BoxDispute : ClassDispute;
  return (
    <Card title="For you to settle">
      {sort(conflicts, ({ kind }) => kind !== 'tie')
        .slice(0, shown)
        .map((conflict) => (
          <Dispute key={conflict.id} conflict={conflict} onOpen={() => setOpened(conflict)} />
        ))}
      {more > 0 && (
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          onClick={() => setShown(shown + Math.min(more, MORE_AT_ONCE))}
        >
          Show {more > MORE_AT_ONCE ? `${MORE_AT_ONCE} more of ${number(more)}` : `the other ${number(more)}`}
        </Button>
      )}
      {viewer}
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

function KeepButton({ conflict: { id, own } }: { conflict: Conflict }) {
  const { edits } = useWorkbench();
  return (
    own && (
      <Button
        variant="default"
        size="xs"
        onClick={onFirstClick(() => edits.annotate([id], fromFlatLabel(own)))}
      >
        Keep your label
      </Button>
    )
  );
}

function ClassDispute({ conflict, onOpen }: DisputeProps) {
  const { task, edits } = useWorkbench();
  return (
    <Group role="group" aria-label={conflict.path} wrap="nowrap" align="flex-start">
      <Box w={112} flex="none">
        <Thumbnails ids={[conflict.id]} columns={1} action={{ label: 'Enlarge the image', run: onOpen }} />
      </Box>
      <Stack gap={6} miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Subject conflict={conflict} />
        <Group gap="xs">
          <KeepButton conflict={conflict} />
          {conflict.votes.map((vote) => (
            <Button
              key={vote.class}
              variant="default"
              size="xs"
              onClick={onFirstClick(() => edits.annotate([conflict.id], fromFlatLabel(vote.contents)))}
            >
              It is {vote.class}
            </Button>
          ))}
          {task.isSingle ? (
            <LabelField title="Another class" onChoose={(name) => edits.label([conflict.id], name)} />
          ) : (
            <MendButton onClick={onOpen} />
          )}
        </Group>
      </Stack>
    </Group>
  );
}

function BoxDispute({ conflict, onOpen }: DisputeProps) {
  const { edits } = useWorkbench();
  return (
    <Stack role="group" aria-label={conflict.path} gap={6} style={{ overflowWrap: 'anywhere' }}>
      <Subject conflict={conflict} />
      <Group align="flex-end" gap="xs">
        {conflict.votes
          .map((vote) => fromFlatLabel(vote.contents))
          .map((contents, place) => (
            <Stack key={place} w={240} gap={4}>
              <Thumbnails ids={[conflict.id]} columns={1} contents={[contents]} />
              <Button
                variant="default"
                size="xs"
                onClick={onFirstClick(() => edits.annotate([conflict.id], contents))}
              >
                Take {contents.objects.length === 0 ? 'nothing here' : countBoxes(contents.objects.length)}
              </Button>
            </Stack>
          ))}
        <KeepButton conflict={conflict} />
        <MendButton onClick={onOpen} />
      </Group>
    </Stack>
  );
}

function MendButton({ onClick }: { onClick: () => void }) {
  return (
    <Button variant="default" size="xs" onClick={onClick}>
      Label it yourself
    </Button>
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
