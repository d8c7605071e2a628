import { Box, Group, Stack, Text } from '@mantine/core';
import { sort } from 'd3';
import { useState } from 'react';
import { describeConflict, fromFlatLabel, type Conflict, type Label } from '../../main/api/contract';
import { onFirstClick, SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { Hint } from '../components/text';
import { number } from '../format';
import { Thumbnails } from '../pictures/Thumbnails';
import { ListViewer } from '../viewer/ListViewer';
import { useWorkbench } from '../workbench/workbench';

const FIRST_SHOWN = 6;

const MORE_AT_ONCE = 50;

/** Ties, and answers that differ from the user's own label. A choice here is a label of the user's. */
export function Conflicts({ conflicts }: { conflicts: Conflict[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  // Here and not in its row, which goes when a label settles it.
  const [opened, setOpened] = useState<Conflict>();
  const viewer = opened && (
    <ListViewer title={opened.path} ids={[opened.id]} onClose={() => setOpened(undefined)} />
  );
  if (conflicts.length === 0 && !opened) return null;
  const more = conflicts.length - shown;
  return (
    <Card title="For you to settle">
      {sort(conflicts, ({ kind }) => kind !== 'tie')
        .slice(0, shown)
        .map((conflict) => (
          <ConflictRow key={conflict.id} conflict={conflict} onOpen={() => setOpened(conflict)} />
        ))}
      {more > 0 && (
        <SmallButton w="fit-content" onClick={() => setShown(shown + Math.min(more, MORE_AT_ONCE))}>
          Show {more > MORE_AT_ONCE ? `${MORE_AT_ONCE} more of ${number(more)}` : `the other ${number(more)}`}
        </SmallButton>
      )}
      {viewer}
    </Card>
  );
}

/** It can be opened in the viewer, to look closely or to label it by hand. */
function ConflictRow({ conflict, onOpen }: { conflict: Conflict; onOpen: () => void }) {
  const { task, classes, edits } = useWorkbench();
  const { id, path, votes, own } = conflict;
  const give = (label: Label): void => edits.label([id], label);
  return (
    <Group role="group" aria-label={path} wrap="nowrap" align="flex-start">
      <Box w={112} flex="none">
        <Thumbnails ids={[id]} columns={1} action={{ label: 'Enlarge the image', run: onOpen }} />
      </Box>
      <Stack gap={6} miw={0}>
        <Text size="sm" fw={500}>
          {path}
        </Text>
        <Hint>{describeConflict(conflict)}</Hint>
        <Group gap="xs" align="flex-end">
          {own && (
            <SmallButton onClick={onFirstClick(() => give(fromFlatLabel(own)))}>Keep your label</SmallButton>
          )}
          <task.ConflictEditor
            classes={classes}
            answers={votes.map((vote) => ({
              label: fromFlatLabel(vote.contents),
              words: vote.class,
              annotators: vote.annotators,
            }))}
            pictureWith={(label) => <Thumbnails ids={[id]} columns={1} label={label} />}
            onGive={give}
            onOpenViewer={onOpen}
          />
        </Group>
      </Stack>
    </Group>
  );
}
