import { useMutation } from '@tanstack/react-query';
import { difference, union } from 'd3';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { Decided, Decision, DuplicateFinding, Label } from '../../main/api/contract';
import { api, refresh } from '../engine/client';
import { dismissFailure, showFailure } from '../engine/jobs';
import { useRunner, type Start } from '../engine/runner';

/** Called as soon as the user asks to undo an edit, so that the next key acts on its images. */
type OnUndo = (() => void) | undefined;

/** `last` is what `undo` would take back. `elsewhere` changes when an edit is made that does not go through here. */
export function useEdits(project: string, last: string | null, elsewhere: unknown) {
  const runner = useRunner();
  // For each edit that was made here, from the first.
  const waysBack = useRef<OnUndo[]>([]);
  useEffect(() => void (waysBack.current = []), [elsewhere]);
  const [restOfBursts, setRestOfBursts] = useState<number[]>([]);
  const { mutateAsync } = useMutation({
    // In the order in which they were made, however fast the keys come.
    scope: { id: 'draft' },
    mutationFn: (work: () => Promise<unknown>) => work(),
    onMutate: dismissFailure,
    onError(error) {
      waysBack.current = [];
      showFailure(error);
    },
    onSettled() {
      void refresh(
        'marks',
        'draft',
        'status',
        'health',
        'explain',
        'ledger',
        'classes',
        'history',
        'annotations',
        'packageContents',
      );
    },
  });

  return useMemo(() => {
    /** A failure is shown, and goes no further. */
    function queue<Result>(start: Start<Result>, then?: (result: Result) => unknown): Promise<unknown> {
      return mutateAsync(() => runner.run(start).then(then)).catch(() => {});
    }
    function edit<Result>(start: Start<Result>, onUndo?: OnUndo, then?: (result: Result) => void): void {
      waysBack.current.push(onUndo);
      void queue(start, then);
    }
    function decide(ids: number[], decision: Decision | null, onUndo?: OnUndo): void {
      // The offer grows over a run of exclusions, since the keys may come faster than it can be read.
      const offer = ({ restOfBursts: added }: Decided): void =>
        setRestOfBursts((earlier) =>
          decision === 'exclude' ? [...difference(union(added, earlier), ids)] : [],
        );
      edit((call) => api.decide({ project, ids, decision }, call), onUndo, offer);
    }

    return {
      last,
      /** An edit takes long only if the ranking has to be extended. */
      runner,
      decide,
      /** What can still be sent of the bursts of the images that were excluded last. */
      restOfBursts,
      excludeBursts: () => void (restOfBursts.length > 0 && decide(restOfBursts, 'exclude')),
      leaveBursts: () => setRestOfBursts([]),
      label: (ids: number[], label: Label, onUndo?: OnUndo) =>
        edit((call) => api.label({ project, ids, label }, call), onUndo),
      keepOneOfEach: (finding: DuplicateFinding) =>
        edit((call) => api.keepOneOfEach({ project, finding }, call)),
      tag: (ids: number[], name: string, isOn: boolean) =>
        edit((call) => api.tag({ project, ids, class: name, isOn }, call)),
      /** Adds the class if it is new. Resolves once the window shows the result, or the failure. */
      async describeClass(name: string, description?: string): Promise<void> {
        await queue((call) => api.describeClass({ project, name, description }, call));
        waysBack.current = [];
        await refresh('classes');
      },
      undo: (): void => {
        waysBack.current.pop()?.();
        setRestOfBursts([]);
        // A source of labels that comes back brings its images.
        void queue((call) => api.undo({ project }, call)).then(() => refresh('catalogue'));
      },
    };
  }, [project, last, runner, restOfBursts, mutateAsync]);
}
