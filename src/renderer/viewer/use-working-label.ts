import { useEffect, useEffectEvent } from 'react';
import { afterSteps, changesLabel, type Step } from '../editors/steps';
import type { Explorer } from '../explorer/use-explorer';
import { useObserved } from '../observable';
import { useAnnotations } from '../pictures/use-annotations';
import { useWorkbench } from '../workbench/workbench';
import { startOf, stepsOn } from './unsaved-labels';

/**
 * The label of the image in the viewer. Half a label is a wrong one, so it is saved whole: when the user says that it
 * is done, or leaves an image that they have changed. `around` are the images that may be next, or were last.
 */
export function useWorkingLabel(explorer: Explorer, around: Iterable<number>) {
  const { edits, unsaved } = useWorkbench();
  const [id, state] = [explorer.selection.cursor, useObserved(unsaved.state)];
  const annotationOf = useAnnotations(around);
  const annotation = annotationOf(id);
  const [start, history] = [startOf(state, id, annotation?.label), stepsOn(state, id)];

  const leave = useEffectEvent((left: number) =>
    unsaved.leave(left, annotationOf(left)?.label, edits.relabel),
  );
  useEffect(() => () => leave(id), [id]);

  return {
    editing: {
      working: afterSteps(start, history.now),
      predicted: annotation?.predicted ?? null,
      pen: state.pen,
      onStep: (step: Step) => unsaved.dispatch({ kind: 'step', id, step }),
      onPen: (name: string) => unsaved.dispatch({ kind: 'pen', name }),
      onDiscard: changesLabel(start, history.now)
        ? () => unsaved.dispatch({ kind: 'discard', id })
        : undefined,
      onDone(): void {
        unsaved.finish(id, annotation?.label, explorer.relabel);
        explorer.moveOn();
      },
    },
    /** Each is undefined if the image has no such step, and is then the project's. */
    undoStep: history.past.length > 0 ? () => unsaved.dispatch({ kind: 'undo', id }) : undefined,
    redoStep: history.future.length > 0 ? () => unsaved.dispatch({ kind: 'redo', id }) : undefined,
  };
}
