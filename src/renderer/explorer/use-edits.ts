import { useMutation } from '@tanstack/react-query';
import { useMemo, useRef, useState } from 'react';
import { finish, type Decision } from '../../main/api/contract';
import { ProgressFeed } from '../engine/background';
import { api, refresh } from '../engine/client';
import { useJobs, type Start } from '../engine/jobs';

export interface Edits {
  decide: (ids: number[], decision: Decision | null) => void;
  label: (ids: number[], name: string | null) => void;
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
  const { mutate } = useMutation({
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
      void refresh('marks', 'draft', 'status', 'health', 'explain', 'ledger');
    },
  });
  return useMemo(
    () => ({
      decide: (ids, decision) => mutate((call) => api.decide({ project, ids, decision }, call)),
      label: (ids, name) => mutate((call) => api.label({ project, ids, class: name }, call)),
      undo: () => mutate((call) => api.undo({ project }, call)),
      last,
      feed,
      stop: () => current.current?.abort(),
    }),
    [project, last, feed, mutate],
  );
}
