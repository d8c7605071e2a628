import { useMutation } from '@tanstack/react-query';
import { difference, union } from 'd3';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { DuplicateFinding, finish, type Decided, type Decision, type Label } from '../../main/api/contract';
import { ProgressFeed } from '../engine/background';
import { api, refresh } from '../engine/client';
import { mapResult, useJobs, type Start } from '../engine/jobs';

export interface Edits {
  /** `onUndo` is called as soon as the user asks to undo that edit, so that the next key acts on its images. */
  decide: (ids: number[], decision: Decision | null, onUndo?: () => void) => void;
  /** What can still be sent of the bursts of the images that were excluded last. */
  restOfBursts: number[];
  excludeBursts: () => void;
  leaveBursts: () => void;
  label: (ids: number[], label: Label, onUndo?: () => void) => void;
  keepOneOfEach: (finding: DuplicateFinding) => void;
  tag: (ids: number[], name: string, isOn: boolean) => void;
  /** Adds the class if it is new. Resolves once the window shows the result, or the failure. */
  describeClass: (name: string, description?: string) => Promise<void>;
  undo: () => void;
  /** What `undo` would take back. */
  last: string | null;
  /** An edit takes long only if the ranking has to be extended. */
  feed: ProgressFeed;
  stop: () => void;
}

/** `elsewhere` changes when an edit is made that does not go through here. */
export function useEdits(project: string, last: string | null, elsewhere: unknown): Edits {
  const { showFailure, dismissFailure } = useJobs();
  const [feed] = useState(() => new ProgressFeed());
  const current = useRef<AbortController>(null);
  // For each edit that was made here, from the first.
  const waysBack = useRef<((() => void) | undefined)[]>([]);
  useEffect(() => void (waysBack.current = []), [elsewhere]);
  const [restOfBursts, setRestOfBursts] = useState<number[]>([]);
  const { mutate, mutateAsync } = useMutation({
    // In the order in which they were made, however fast the keys come.
    scope: { id: 'draft' },
    mutationFn(start: Start<unknown>) {
      current.current = new AbortController();
      return finish(start({ signal: current.current.signal }), feed.write);
    },
    onMutate: dismissFailure,
    onError(error) {
      waysBack.current = [];
      if (!current.current?.signal.aborted) showFailure(error);
    },
    onSettled() {
      feed.write(null);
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
  const edit = useCallback(
    (start: Start<unknown>, onUndo?: () => void): void => {
      waysBack.current.push(onUndo);
      mutate(start);
    },
    [mutate],
  );

  const decide = useCallback<Edits['decide']>(
    (ids, decision, onUndo) => {
      // The offer grows over a run of exclusions, since the keys may come faster than it can be read.
      function offer({ restOfBursts: added }: Decided): void {
        setRestOfBursts((earlier) =>
          decision === 'exclude' ? [...difference(union(added, earlier), ids)] : [],
        );
      }
      edit((call) => mapResult(api.decide({ project, ids, decision }, call), offer), onUndo);
    },
    [project, edit],
  );

  return useMemo(
    () => ({
      decide,
      restOfBursts,
      excludeBursts: () => void (restOfBursts.length > 0 && decide(restOfBursts, 'exclude')),
      leaveBursts: () => setRestOfBursts([]),
      label: (ids, label, onUndo) => edit((call) => api.annotate({ project, ids, label }, call), onUndo),
      keepOneOfEach: (finding) => edit((call) => api.keepOneOfEach({ project, finding }, call)),
      tag: (ids, name, isOn) => edit((call) => api.tag({ project, ids, class: name, isOn }, call)),
      describeClass: (name, description) =>
        mutateAsync((call) => api.describeClass({ project, name, description }, call)).then(
          () => {
            waysBack.current = [];
            return refresh('classes');
          },
          () => {},
        ),
      undo() {
        waysBack.current.pop()?.();
        setRestOfBursts([]);
        // A source of labels that comes back brings its images.
        mutateAsync((call) => api.undo({ project }, call)).then(
          () => refresh('catalogue'),
          () => {},
        );
      },
      last,
      feed,
      stop: () => current.current?.abort(),
    }),
    [project, last, feed, edit, decide, restOfBursts, mutateAsync],
  );
}
