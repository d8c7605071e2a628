import { Chip, Group } from '@mantine/core';
import { onFirstClick, SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { AnswerButtons } from '../../../renderer/editors/AnswerButtons';
import { ClassButtons, digitKeys } from '../../../renderer/editors/ClassButtons';
import { doneKey, FinishButtons } from '../../../renderer/editors/finishing';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import { EMPTY_LABEL } from '../../../renderer/editors/steps';
import {
  type EditorProps,
  type SelectionEditorProps,
  type TaskPage,
} from '../../../renderer/editors/task-page';
import { count } from '../../../renderer/format';
import { rules } from '../rules';

function Editor({ children, ...editor }: EditorProps) {
  const { working, classes, mayAddClasses, onStep, onDone } = editor;
  const { tags } = working.label;
  const toggle = (name: string): void => onStep({ kind: 'toggle', name });
  const controls = (
    <>
      <ClassButtons toggles classes={classes} marked={tags} onChoose={toggle} />
      <LabelField
        id={LABEL_FIELD}
        title="Tag as"
        classes={classes}
        mayAdd={mayAddClasses}
        onChoose={toggle}
      />
      <SmallPrint>A digit puts its tag on, or takes it off.</SmallPrint>
      <FinishButtons {...editor} holds={count(tags.length, 'tag')} />
    </>
  );
  return children({ controls, hotkeys: [...digitKeys(classes, toggle), doneKey(onDone)], onClass: toggle });
}

function SelectionEditor({ classes, present, onGive, onToggle }: SelectionEditorProps) {
  return (
    <>
      <LabelField id={LABEL_FIELD} title="Tag as" classes={classes} onChoose={(tag) => onToggle(tag, true)} />
      <Group role="group" aria-label="Tags" gap={4}>
        {present.map(([tag, isOnAll]) => (
          <Chip key={tag} size="xs" checked={isOnAll} onChange={() => onToggle(tag, !isOnAll)}>
            {tag}
          </Chip>
        ))}
        {present.length === 0 && (
          <SmallButton onClick={onFirstClick(() => onGive(EMPTY_LABEL))}>Nothing here</SmallButton>
        )}
      </Group>
    </>
  );
}

export const page: TaskPage = {
  rules,
  Editor,
  SelectionEditor,
  ConflictEditor: (conflict) => (
    <>
      <AnswerButtons {...conflict} />
      <SmallButton onClick={conflict.onOpenViewer}>Label it yourself</SmallButton>
    </>
  ),
  grid: {
    parts: (name) => ({
      question: `Do these all have ${name}?`,
      advice: 'Click any that does not. A class then takes the tag’s place.',
      bareMark: 'Tag taken off',
    }),
    lastLook: {
      question: 'Is any tag missing?',
      advice: 'Click an image that lacks one, and give it the tag. Without one it comes back by itself.',
      bareMark: 'Which tag?',
      takesClasses: true,
    },
  },
  keys: [['1 … 0', 'put that tag on, or take it off']],
  words: { addFolder: 'Add class folders' },
};
