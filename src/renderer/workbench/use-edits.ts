import { useMutation } from '@tanstack/react-query';
import { difference, union } from 'd3';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { Decided, Decision, DuplicateFinding, Label } from '../../main/api/contract';
import { api, refresh } from '../engine/client';
import { dismissFailure, showFailure } from '../engine/jobs';
import { useRunner, type Call, type Start } from '../engine/runner';

/** Called as soon as the user asks to undo an edit, so that the next key acts on its images. */
type OnUndo = (() => void) | undefined;

interface Made {
  onUndo: OnUndo;
  make: () => Promise<boolean>;
}

/** `last` is what `undo` would take back. `elsewhere` changes when an edit is made that does not go through here. */
export function useEdits(project: string, last: string | null, elsewhere: unknown) {
  const runner = useRunner();
  // The edits that were made here, from the first, and those of them that redo would make again.
  const trail = useRef<Record<'made' | 'undone', Made[]>>({ made: [], undone: [] });
  const forget = useCallback(() => void (trail.current = { made: [], undone: [] }), []);
  useEffect(forget, [elsewhere, forget]);
  const [restOfBursts, setRestOfBursts] = useState<number[]>([]);
  const { mutateAsync } = useMutation({
    // In the order in which they were made, however fast the keys come.
    scope: { id: 'draft' },
    mutationFn: (work: () => Promise<unknown>) => work(),
    onMutate: dismissFailure,
    onError(error) {
      forget();
      showFailure(error);
    },
    onSettled() {
      void refresh(
        'marks',
        'draft',
        'status',
        'health',
        'scores',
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
    /** Resolves to whether it worked. A failure is shown, and goes no further. */
    function queue<Result>(start: Start<Result>, then?: (result: Result) => unknown): Promise<boolean> {
      return mutateAsync(() => runner.run(start).then(then)).then(
        () => true,
        () => false,
      );
    }
    function edit<Result>(
      start: Start<Result>,
      onUndo?: OnUndo,
      then?: (result: Result) => unknown,
    ): Promise<boolean> {
      const make = () => queue(start, then);
      trail.current = { made: [...trail.current.made, { onUndo, make }], undone: [] };
      return make();
    }
    function decide(ids: number[], decision: Decision | null, onUndo?: OnUndo): void {
      // The offer grows over a run of exclusions, since the keys may come faster than it can be read.
      const offer = ({ restOfBursts: added }: Decided): void =>
        setRestOfBursts((earlier) =>
          decision === 'exclude' ? [...difference(union(added, earlier), ids)] : [],
        );
      void edit((call) => api.decide({ project, ids, decision }, call), onUndo, offer);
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
        void edit((call) => api.label({ project, ids, label }, call), onUndo),
      /** From the label that the image has once the edits before this one are made. Resolves once the window has the new one. */
      relabel: (id: number, complete: (saved: Label | null) => Label, onUndo?: OnUndo): Promise<boolean> => {
        async function start(call: Call) {
          const [{ label }] = await api.annotations({ project, ids: [id] }, call);
          return api.label({ project, ids: [id], label: complete(label) }, call);
        }
        return edit(start, onUndo, () => refresh('annotations'));
      },
      keepOneOfEach: (finding: DuplicateFinding) =>
        void edit((call) => api.keepOneOfEach({ project, finding }, call)),
      tag: (ids: number[], name: string, isOn: boolean, onUndo?: OnUndo) =>
        void edit((call) => api.tag({ project, ids, class: name, isOn }, call), onUndo),
      /** Adds the class if it is new. Resolves once the window shows the result, or the failure. */
      async describeClass(name: string, description?: string): Promise<void> {
        await queue((call) => api.describeClass({ project, name, description }, call));
        forget();
        await refresh('classes');
      },
      undo: (): void => {
        const made = trail.current.made.pop();
        trail.current.undone = made ? [...trail.current.undone, made] : [];
        made?.onUndo?.();
        setRestOfBursts([]);
        // A source of labels that comes back brings its images.
        void queue((call) => api.undo({ project }, call)).then(() => refresh('catalogue'));
      },
      redo: (): void => {
        const made = trail.current.undone.pop();
        if (made) trail.current.made.push(made);
        void made?.make();
      },
      /** After edits that were made elsewhere. */
      forget,
    };
  }, [project, last, runner, restOfBursts, mutateAsync, forget]);
}
