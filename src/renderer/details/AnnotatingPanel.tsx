import { classesOf } from '../../main/api/contract';
import { Button, Group, Kbd, Stack, Text } from '@mantine/core';
import { useWorkbench } from '../explorer/workbench';
import { count, countBoxes } from '../format';
import type { Annotating } from './use-annotating';

/** How to label tags or boxes, and the button that says that it is done. */
export function AnnotatingPanel({ annotating, onDone }: { annotating: Annotating; onDone: () => void }) {
  const { hasBoxes } = useWorkbench().task;
  const { contents, chosen, pen, predicted, isChanged, isLoaded } = annotating;
  const parts = (hasBoxes ? contents.objects : contents.tags).length;
  const key = (name: string) => <Kbd size="xs">{name}</Kbd>;

  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        {!hasBoxes ? (
          'A digit puts its tag on, or takes it off.'
        ) : pen === undefined ? (
          'Type a class first. Then drag to draw its boxes.'
        ) : (
          <>
            Drag to draw a box, or press {key('N')}. Click one to move it or its corners; the arrows do that
            too, with and without {key('Shift')}.
          </>
        )}
      </Text>
      <Group gap={6}>
        {hasBoxes && (
          <Button
            variant="default"
            size="xs"
            disabled={chosen === undefined}
            aria-keyshortcuts="Delete"
            onClick={annotating.removeBox}
          >
            Delete the box
          </Button>
        )}
        {parts === 0 && predicted && classesOf(predicted).length > 0 && (
          <Button variant="default" size="xs" onClick={() => annotating.replaceWith(predicted)}>
            Start from your model’s
          </Button>
        )}
        {isChanged && (
          <Button variant="default" size="xs" onClick={annotating.discard}>
            Discard the changes
          </Button>
        )}
      </Group>
      <Button
        aria-keyshortcuts="Enter"
        data-disabled={!isLoaded || undefined}
        rightSection={key('Enter')}
        onClick={onDone}
      >
        {parts === 0 ? 'Nothing here' : `Done, with ${hasBoxes ? countBoxes(parts) : count(parts, 'tag')}`}
      </Button>
    </Stack>
  );
}
