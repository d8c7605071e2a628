import { useEffect, useEffectEvent, useState } from 'react';
import type { LabeledObject, Label } from '../../main/api/contract';
import { MIDDLE } from '../boxes/box-edits';
import { useAnnotations } from '../explorer/use-annotations';
import { useWorkbench } from '../explorer/workbench';

const EMPTY: Label = { tags: [], objects: [] };

interface Working {
  id: number;
  /** Undefined until something is changed. */
  contents?: Label;
  chosen?: number;
}

/**
 * The tags or boxes of the image in the viewer. Half a label is a wrong one, so it is saved whole: when the user says
 * that it is done, or leaves an image that they have changed.
 */
export function useAnnotating(id: number) {
  const { task, classes, edits } = useWorkbench();
  const annotation = useAnnotations([id])(id);
  const [state, setState] = useState<Working>({ id });
  const [lastPen, setPen] = useState<string>();
  const working = state.id === id ? state : { id };
  const contents = working.contents ?? annotation?.label ?? EMPTY;
  const { chosen } = working;
  const pen = lastPen ?? classes.at(0)?.name;

  const saveUnsaved = useEffectEvent(() => state.contents && edits.annotate([state.id], state.contents));
  useEffect(() => () => void saveUnsaved(), [id]);
  // What was saved on leaving must not come back with the image.
  useEffect(() => () => setState((current) => (current.id === id ? { id: NaN } : current)), [id]);

  // Until the saved label is known, a change would be made to an empty one.
  const change = (changed: Partial<Label>, place?: number): void =>
    annotation && setState({ id, contents: { ...contents, ...changed }, chosen: place });
  const setBox = (place: number, object: LabeledObject): void =>
    change({ objects: contents.objects.toSpliced(place, 1, object) }, place);

  return {
    contents,
    chosen,
    /** The class of the next box. */
    pen,
    isChanged: working.contents !== undefined,
    isLoaded: annotation !== undefined,
    predicted: annotation?.predicted ?? null,
    choose: (place: number | undefined): void =>
      setState((current) => ({ ...(current.id === id && current), id, chosen: place })),
    setBox,
    addBox: (): void =>
      void (pen !== undefined && setBox(contents.objects.length, { class: pen, box: MIDDLE })),
    removeBox: (): void =>
      void (chosen !== undefined && change({ objects: contents.objects.toSpliced(chosen, 1) })),
    replaceWith: (other: Label): void => change(other),
    discard: (): void => setState({ id }),

    /** Toggles a tag. Of boxes, it becomes the class of the chosen one and of the next. */
    pick(name: string): void {
      setPen(name);
      const tags = contents.tags;
      if (!task.hasBoxes)
        change({ tags: tags.includes(name) ? tags.filter((tag) => tag !== name) : [...tags, name] });
      else if (chosen !== undefined) setBox(chosen, { ...contents.objects[chosen], class: name });
    },

    save(): void {
      if (!annotation) return;
      if (working.contents ?? !annotation.label) edits.annotate([id], contents);
      setState({ id });
    },
  };
}

export type Annotating = ReturnType<typeof useAnnotating>;
