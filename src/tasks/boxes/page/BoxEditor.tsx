import { Kbd } from '@mantine/core';
import { useState } from 'react';
import type { LabeledObject } from '../../../main/api/contract';
import { SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { ClassButtons, digitKeys } from '../../../renderer/editors/ClassButtons';
import { doneKey, FinishButtons } from '../../../renderer/editors/finishing';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import { EMPTY_LABEL, type EditorProps } from '../../../renderer/editors/task-page';
import { countBoxes } from '../../../renderer/format';
import { MIDDLE } from './box-edits';
import { BoxCanvas } from './BoxCanvas';

export function BoxEditor({ children, ...editor }: EditorProps) {
  const { image, label, classes, onChange, onDone } = editor;
  const { objects } = label ?? EMPTY_LABEL;
  const [lastPen, setPen] = useState<string>();
  /** The class of the next box. */
  const pen = lastPen ?? classes.at(0)?.name;
  const [choice, setChoice] = useState<{ id?: number; place?: number }>({});
  const choose = (place?: number): void => setChoice({ id: image?.id, place });
  if (choice.id !== image?.id || (choice.place ?? -1) >= objects.length) choose(undefined);
  const chosen = choice.place;

  function setObject(place: number, object: LabeledObject): void {
    onChange({ tags: [], objects: objects.toSpliced(place, 1, object) });
    choose(place);
  }
  function remove(): void {
    if (chosen !== undefined) onChange({ tags: [], objects: objects.toSpliced(chosen, 1) });
    choose(undefined);
  }
  function pick(name: string): void {
    setPen(name);
    if (chosen !== undefined) setObject(chosen, { ...objects[chosen], class: name });
  }
  const add = (): void => void (pen !== undefined && setObject(objects.length, { class: pen, box: MIDDLE }));

  const marked = objects[chosen ?? NaN]?.class ?? pen;
  const controls = (
    <>
      <ClassButtons toggles coloured classes={classes} marked={marked ? [marked] : []} onChoose={pick} />
      <LabelField id={LABEL_FIELD} title="Class of the box" classes={classes} onChoose={pick} />
      {pen === undefined ? (
        <SmallPrint>Type a class first. Then drag to draw its boxes.</SmallPrint>
      ) : (
        <SmallPrint>
          Drag to draw a box, or press <Kbd size="xs">N</Kbd>. Click one to move it or its corners; the arrows
          do that too, with and without <Kbd size="xs">Shift</Kbd>.
        </SmallPrint>
      )}
      <FinishButtons
        {...editor}
        holds={countBoxes(objects.length)}
        tools={
          <SmallButton disabled={chosen === undefined} aria-keyshortcuts="Delete" onClick={remove}>
            Delete the box
          </SmallButton>
        }
      />
    </>
  );
  return children({
    canvas: image && (
      <BoxCanvas {...{ image, objects, classes, pen, chosen }} onChoose={choose} onSet={setObject} />
    ),
    controls,
    hotkeys: [
      ...digitKeys(classes, pick),
      doneKey(onDone),
      ['N', add],
      ['Delete', remove],
      ['Backspace', remove],
    ],
  });
}
