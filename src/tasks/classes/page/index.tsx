import { Kbd } from '@mantine/core';
import type { Label } from '../../../main/api/contract';
import { SmallPrint } from '../../../renderer/components/text';
import { AnswerButtons } from '../../../renderer/editors/AnswerButtons';
import { ClassButtons, digitKeys, hasUnkeyed } from '../../../renderer/editors/ClassButtons';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import type { EditorProps, TaskPage } from '../../../renderer/editors/task-page';
import { percent } from '../../../renderer/format';
import { rules } from '../rules';

/** Below this, the next class is worth naming. */
const SURE = 0.8;

const labelOf = (name: string): Label => ({ tags: [name], objects: [] });

function Editor({ working, classes, mayAddClasses, onGive, children }: EditorProps) {
  const give = (name: string): void => onGive(labelOf(name));
  const controls = (
    <>
      <ClassButtons classes={classes} marked={working.label.tags} onChoose={give} />
      <LabelField
        id={LABEL_FIELD}
        title="Label as"
        classes={classes}
        stays={hasUnkeyed(classes)}
        mayAdd={mayAddClasses}
        onChoose={give}
      />
      <SmallPrint>
        Press a class’s digit, or <Kbd size="xs">L</Kbd> to type one. <Kbd size="xs">→</Kbd> skips. Each label
        is saved at once.
      </SmallPrint>
    </>
  );
  return children({ controls, hotkeys: digitKeys(classes, give), onClass: give });
}

export const page: TaskPage = {
  rules,
  Editor,
  SelectionEditor: ({ classes, onGive }) => (
    <LabelField
      id={LABEL_FIELD}
      title="Label as"
      classes={classes}
      onChoose={(name) => onGive(labelOf(name))}
    />
  ),
  ConflictEditor: (conflict) => (
    <>
      <AnswerButtons {...conflict} />
      <LabelField
        title="Another class"
        classes={conflict.classes}
        onChoose={(name) => conflict.onGive(labelOf(name))}
      />
    </>
  ),
  grid: {
    parts: (name) => ({
      question: `Are these all ${name}?`,
      advice: 'Click any that is not, and give it its class. Without one it comes back by itself.',
      bareMark: 'Which class?',
    }),
  },
  keys: [['1 … 0', 'give that class']],
  words: {
    addFolder: 'Add class folders',
    guess: ([first, second]) => (
      <>
        <b>{first.class}</b> ({percent(first.chance)})
        {first.chance < SURE && `, or else ${second.class} (${percent(second.chance)})`}
      </>
    ),
  },
};
