import { Group, Stack } from '@mantine/core';
import { onFirstClick, SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { EMPTY_LABEL } from '../../../renderer/editors/steps';
import {
  type ConflictEditorProps,
  type SelectionEditorProps,
  type TaskPage,
} from '../../../renderer/editors/task-page';
import { countBoxes, list } from '../../../renderer/format';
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
      {answers.map(({ label, annotators }, place) => (
        <Stack key={place} w={240} gap={4}>
          {pictureWith(label)}
          {annotators.length > 0 && <SmallPrint>By {list(annotators)}</SmallPrint>}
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
  grid: {
    parts: (name) => ({
      question: `Is each of these boxes a ${name}?`,
      advice: 'Click any that is not, which deletes it, unless you give it another class.',
      bareMark: 'Deleted',
    }),
    lastLook: {
      question: 'Is any box missing or loose?',
      advice: 'Click such an image, and it opens in the editor afterwards.',
      bareMark: 'To the editor',
      takesClasses: false,
    },
  },
  keys: [
    ['1 … 0', 'the class of the next box, or of one that you have clicked'],
    ['N, Delete', 'add or delete a box'],
  ],
  words: { addFolder: 'Add a dataset' },
};
