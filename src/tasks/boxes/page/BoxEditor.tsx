import { Kbd } from '@mantine/core';
import { SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { ClassButtons, digitKeys } from '../../../renderer/editors/ClassButtons';
import { doneKey, FinishButtons } from '../../../renderer/editors/finishing';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import type { EditorProps } from '../../../renderer/editors/task-page';
import { countObjects } from '../../../renderer/format';
import { MIDDLE } from './box-edits';
import { BoxCanvas } from './BoxCanvas';

export function BoxEditor({ children, ...editor }: EditorProps) {
  const { image, working, classes, mayAddClasses, onStep, onPen, onDone } = editor;
  const {
    label: { objects },
    chosen,
    isPicked,
  } = working;
  const pen = editor.pen ?? classes.at(0)?.name;

  function pick(name: string): void {
    onPen(name);
    if (isPicked) onStep({ kind: 'reclass', name });
  }
  const remove = (): void => void (chosen !== undefined && onStep({ kind: 'remove' }));
  const add = (): void =>
    void (pen !== undefined && onStep({ kind: 'draw', object: { class: pen, box: MIDDLE } }));

  const marked = isPicked ? objects[chosen ?? NaN]?.class : pen;
  const controls = (
    <>
      <ClassButtons toggles coloured classes={classes} marked={marked ? [marked] : []} onChoose={pick} />
      <LabelField
        id={LABEL_FIELD}
        title={`Class of ${isPicked ? 'this' : 'the next'} box`}
        classes={classes}
        mayAdd={mayAddClasses}
        onChoose={pick}
      />
      {pen === undefined ? (
        <SmallPrint>Type a class first. Then drag to draw its boxes.</SmallPrint>
      ) : (
        <SmallPrint>
          Choose a class, and drag to draw a box, or press <Kbd size="xs">N</Kbd>. Click one to change its
          class, or to move it or its corners; the arrows do that too, with and without{' '}
          <Kbd size="xs">Shift</Kbd>.
        </SmallPrint>
      )}
      <FinishButtons
        {...editor}
        holds={countObjects(objects.length)}
        tools={
          <SmallButton disabled={chosen === undefined} aria-keyshortcuts="Delete" onClick={remove}>
            Delete the box
          </SmallButton>
        }
      />
    </>
  );
  return children({
    canvas: image && <BoxCanvas key={image.id} {...{ image, objects, classes, pen, chosen, onStep }} />,
    controls,
    onClass: pick,
    hotkeys: [
      ...digitKeys(classes, pick),
      doneKey(onDone),
      ['N', add],
      ['Delete', remove],
      ['Backspace', remove],
    ],
  });
}
