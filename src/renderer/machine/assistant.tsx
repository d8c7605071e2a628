// The window's side of what the models do for an editor.
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { finish, SAM } from '../../main/api/contract';
import type { Assistant } from '../editors/task-page';
import { api, queries } from '../engine/client';
import { run, showFailure } from '../engine/jobs';
import { useRemedy } from '../messages/remedies';
import { Observable, useObserved } from '../observable';
import { useWorkbench } from '../workbench/workbench';
import { ModelDialog } from './ModelDialog';
import { Preparer } from './preparer';

/** What to do once SAM is there, while the user is asked for it. */
const awaitingSam = new Observable<{ onReady?: () => void } | null>(null);

export function askForSam(onReady?: () => void): void {
  awaitingSam.set({ onReady });
}

export function useAssistant(): Assistant {
  const { project, metric, mayRehearse, hasImages } = useWorkbench().status;
  const canOutline = useQuery(queries.samModel.queryOptions()).data?.installed ?? false;
  const preparer = useMemo(
    () =>
      new Preparer({
        encode: (id) => finish(api.prepareOutlines({ project, id })),
        warm: (id) => finish(api.proposeMask({ project, id, prompt: { clicks: [] } })),
      }),
    [project],
  );
  useEffect(() => () => preparer.want([]), [preparer]);
  const findsObjects = metric !== null && !mayRehearse && hasImages;
  return useMemo(
    () => ({
      guess: findsObjects
        ? (id) => run('Asking the model', (call) => api.guessImage({ project, id }, call))
        : undefined,
      canOutline,
      setUp: () => askForSam(),
      prepare: (ids) => preparer.want(ids),
      outline: (id, prompt) =>
        preparer
          .ready(id)
          .then(() => finish(api.proposeMask({ project, id, prompt })))
          .catch((error: unknown) => void showFailure(error)),
    }),
    [project, findsObjects, canOutline, preparer],
  );
}

export function SamQuestion() {
  const [asked, { data: model }] = [useObserved(awaitingSam), useQuery(queries.samModel.queryOptions())];
  useRemedy('setUpSam', () => askForSam());
  if (!asked || !model) return null;
  return (
    <ModelDialog
      title="SAM"
      model={model}
      files={[SAM.file]}
      setUp={api.setUpSam}
      onReady={() => asked.onReady?.()}
      onClose={() => awaitingSam.set(null)}
    >
      <Text size="sm">SAM makes a mask of a box or a click. The brush and the polygon work without it.</Text>
    </ModelDialog>
  );
}
