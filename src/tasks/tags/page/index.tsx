import { Chip, Group } from '@mantine/core';
import { onFirstClick, SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { AnswerButtons } from '../../../renderer/editors/AnswerButtons';
import { ClassButtons, digitKeys } from '../../../renderer/editors/ClassButtons';
import { doneKey, FinishButtons } from '../../../renderer/editors/finishing';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import {
  EMPTY_LABEL,
  type EditorProps,
  type SelectionEditorProps,
  type TaskPage,
} from '../../../renderer/editors/task-page';
import { count } from '../../../renderer/format';
import { rules } from '../rules';

function Editor({ children, ...editor }: EditorProps) {
  const { label, classes, onChange, onDone } = editor;
  const { tags } = label ?? EMPTY_LABEL;
  const toggle = (name: string): void =>
    onChange({
      tags: tags.includes(name) ? tags.filter((tag) => tag !== name) : [...tags, name],
      objects: [],
    });
  const controls = (
    <>
      <ClassButtons toggles classes={classes} marked={tags} onChoose={toggle} />
      <LabelField id={LABEL_FIELD} title="Tag as" classes={classes} onChoose={toggle} />
      <SmallPrint>A digit puts its tag on, or takes it off.</SmallPrint>
      <FinishButtons {...editor} holds={count(tags.length, 'tag')} />
    </>
  );
  return children({ controls, hotkeys: [...digitKeys(classes, toggle), doneKey(onDone)] });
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
  keys: [['1 … 0', 'put that tag on, or take it off']],
  words: { addFolder: 'Add class folders' },
};
