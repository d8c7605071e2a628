import { Group, Text } from '@mantine/core';
import { useState } from 'react';
import { SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { images } from '../format';
import { useObserved } from '../observable';
import { useWorkbench } from '../workbench/workbench';
import { ListViewer } from './ListViewer';

/** Below any step, while some image has changes that were left unfinished, or could not be saved. */
export function UnsavedBar() {
  const { unsaved } = useWorkbench();
  const [opened, setOpened] = useState<number[]>();
  const ids = Object.entries(useObserved(unsaved.state).steps).flatMap(([id, history]) =>
    history?.now.some(({ kind }) => kind !== 'choose') ? Number(id) : [],
  );
  if (opened) return <ListViewer title="Not saved" ids={opened} onClose={() => setOpened(undefined)} />;
  if (ids.length === 0) return null;
  return (
    <Strip
      line="borderTop"
      role="group"
      aria-label="Not saved"
      h={44}
      px="md"
      justify="space-between"
      wrap="nowrap"
    >
      <Text size="sm">Your changes to {images(ids.length)} are not saved.</Text>
      <Group gap="xs">
        <SmallButton onClick={() => ids.forEach((id) => unsaved.dispatch({ kind: 'discard', id }))}>
          Discard them
        </SmallButton>
        <SmallButton variant="filled" onClick={() => setOpened(ids)}>
          Show them
        </SmallButton>
      </Group>
    </Strip>
  );
}
