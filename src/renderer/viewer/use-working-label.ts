import { useEffect, useEffectEvent, useState } from 'react';
import type { Label } from '../../main/api/contract';
import { EMPTY_LABEL } from '../editors/task-page';
import { useAnnotations } from '../pictures/use-annotations';
import { useWorkbench } from '../workbench/workbench';

/**
 * The label of the image in the viewer. Half a label is a wrong one, so it is saved whole: when the user says that it
 * is done, or leaves an image that they have changed.
 */
export function useWorkingLabel(id: number) {
  const { edits } = useWorkbench();
  const annotation = useAnnotations([id])(id);
  const [unsaved, setUnsaved] = useState<{ id: number; label: Label }>();
  const changed = unsaved?.id === id ? unsaved.label : undefined;
  const discard = (): void => setUnsaved(undefined);

  const saveUnsaved = useEffectEvent(() => {
    if (unsaved) edits.label([unsaved.id], unsaved.label);
    discard();
  });
  useEffect(() => () => saveUnsaved(), [id]);

  return {
    label: annotation && (changed ?? annotation.label ?? EMPTY_LABEL),
    predicted: annotation?.predicted ?? null,
    // Until the saved label is known, a change would be made to an empty one.
    onChange: (label: Label): void => annotation && setUnsaved({ id, label }),
    onDiscard: changed && discard,
    save: (): void => {
      if (annotation && (changed ?? !annotation.label)) edits.label([id], changed ?? EMPTY_LABEL);
      discard();
    },
  };
}
