import { Group, Stack } from '@mantine/core';
import { onFirstClick, SmallButton } from '../../../renderer/components/buttons';
import {
  EMPTY_LABEL,
  type ConflictEditorProps,
  type SelectionEditorProps,
  type TaskPage,
} from '../../../renderer/editors/task-page';
import { countBoxes } from '../../../renderer/format';
import { rules } from '../rules';
import { BoxEditor } from './BoxEditor';
import { BoxShapes } from './BoxShapes';

function SelectionEditor({ present, onGive, onOpenViewer }: SelectionEditorProps) {
  return (
    <Group gap={6} grow>
      <SmallButton onClick={onOpenViewer}>Draw boxes</SmallButton>
      {present.length === 0 && (
        <SmallButton onClick={onFirstClick(() => onGive(EMPTY_LABEL))}>Nothing here</SmallButton>
      )}
    </Group>
  );
}

function ConflictEditor({ answers, pictureWith, onGive, onOpenViewer }: ConflictEditorProps) {
  return (
    <>
      {answers.map(({ label }, place) => (
        <Stack key={place} w={240} gap={4}>
          {pictureWith(label)}
          <SmallButton onClick={onFirstClick(() => onGive(label))}>
            Take {label.objects.length === 0 ? 'nothing here' : countBoxes(label.objects.length)}
          </SmallButton>
        </Stack>
      ))}
      <SmallButton onClick={onOpenViewer}>Label it yourself</SmallButton>
    </>
  );
}

export const page: TaskPage = {
  rules,
  Editor: BoxEditor,
  SelectionEditor,
  Overlay: BoxShapes,
  ConflictEditor,
  keys: [
    ['1 … 0', 'give the box that class'],
    ['N, Delete', 'add or delete a box'],
  ],
  words: { addFolder: 'Add a dataset' },
};
