import { useMutation } from '@tanstack/react-query';
import { useMemo, useRef, useState } from 'react';
import { Contents, finish, type Decision } from '../../main/api/contract';
import { ProgressFeed } from '../engine/background';
import { api, refresh } from '../engine/client';
import { useJobs, type Start } from '../engine/jobs';

export interface Edits {
  decide: (ids: number[], decision: Decision | null) => void;
  label: (ids: number[], name: string | null) => void;
  annotate: (ids: number[], contents: Contents) => void;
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

export function useEdits(project: string, last: string | null): Edits {
  const { showFailure, dismissFailure } = useJobs();
  const [feed] = useState(() => new ProgressFeed());
  const current = useRef<AbortController>(null);
  const { mutate, mutateAsync } = useMutation({
    // In the order in which they were made, however fast the keys come.
    scope: { id: 'draft' },
    mutationFn(start: Start<unknown>) {
      current.current = new AbortController();
      return finish(start({ signal: current.current.signal }), feed.write);
    },
    onMutate: dismissFailure,
    onError: (error) => current.current?.signal.aborted || showFailure(error),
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
      );
    },
  });
  return useMemo(
    () => ({
      decide: (ids, decision) => mutate((call) => api.decide({ project, ids, decision }, call)),
      label: (ids, name) => mutate((call) => api.label({ project, ids, class: name }, call)),
      annotate: (ids, contents) => mutate((call) => api.annotate({ project, ids, contents }, call)),
      tag: (ids, name, isOn) => mutate((call) => api.tag({ project, ids, class: name, isOn }, call)),
      describeClass: (name, description) =>
        mutateAsync((call) => api.describeClass({ project, name, description }, call)).then(
          () => refresh('classes'),
          () => {},
        ),
      // A source of labels that comes back brings its images.
      undo: () =>
        void mutateAsync((call) => api.undo({ project }, call)).then(
          () => refresh('catalogue'),
          () => {},
        ),
      last,
      feed,
      stop: () => current.current?.abort(),
    }),
    [project, last, feed, mutate, mutateAsync],
  );
}
