import { Group, Stack } from '@mantine/core';
import { onFirstClick, SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { count, list } from '../format';
import { EMPTY_LABEL } from './steps';
import type { ConflictEditorProps, SelectionEditorProps, TaskPage } from './task-page';

/** What the tasks whose labels are objects share, but for what an object is called. */
export function objectEditors(
  one: string,
  many: string,
): Pick<TaskPage, 'SelectionEditor' | 'ConflictEditor' | 'grid'> {
  function SelectionEditor({ present, onGive, onOpenViewer }: SelectionEditorProps) {
    return (
      <Group gap={6} grow>
        <SmallButton onClick={onOpenViewer}>Draw {many}</SmallButton>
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
              Take {label.objects.length === 0 ? 'nothing here' : count(label.objects.length, one, many)}
            </SmallButton>
          </Stack>
        ))}
        <SmallButton onClick={onOpenViewer}>Label it yourself</SmallButton>
      </>
    );
  }

  return {
    SelectionEditor,
    ConflictEditor,
    grid: {
      parts: (name) => ({
        question: `Is each of these ${many} a ${name}?`,
        advice: 'Click any that is not, which deletes it, unless you give it another class.',
        bareMark: 'Deleted',
      }),
      lastLook: {
        question: `Is any ${one} missing or loose?`,
        advice: 'Click such an image, and it opens in the editor afterwards.',
        bareMark: 'To the editor',
        takesClasses: false,
      },
    },
  };
}
