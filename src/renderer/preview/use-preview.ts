import { useMutation } from '@tanstack/react-query';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { finish, type Approval, type Marks, type Outcome } from '../../main/api/contract';
import { ProgressFeed } from '../engine/background';
import { queries, queryClient } from '../engine/client';
import type { Start } from '../engine/jobs';

/** A step that can change labels, and is shown before it does. */
export interface PreviewedStep<Result extends Outcome = Outcome> {
  title: string;
  /** What it does besides changing labels. */
  text: string;
  /** The name of the button that accepts it. */
  action: string;
  start: (approval: Approval) => Start<Result>;
  /** What else to show of the preview. */
  describe?(outcome: Result): ReactNode;
  onSaved?: () => void;
  /** It is itself an undo, so Undo would take back some earlier edit. */
  isUndo?: boolean;
}

interface Attempt {
  step: PreviewedStep;
  /** The preview that the user has accepted. Without one, this is a dry run. */
  accepted?: Outcome;
}

export function usePreview(project: string) {
  const [feed] = useState(() => new ProgressFeed());
  const [lastSaved, setLastSaved] = useState<string | null>(null);
  const current = useRef<AbortController>(null);
  const { mutate, reset, variables, data, error, isPending } = useMutation({
    // After the edits that were made before it, which it has to show the effect of.
    scope: { id: 'draft' },
    async mutationFn({ step, accepted, signal }: Attempt & { signal: AbortSignal }) {
      const approval = accepted ? { expect: accepted.token } : { dryRun: true };
      try {
        return await finish(step.start(approval)({ signal }), feed.write);
      } finally {
        feed.write(null);
        // Also when it was stopped, which may have come too late.
        if (accepted) await queryClient.invalidateQueries();
      }
    },
  });

  const actions = useMemo(() => {
    function conclude({ onSaved, isUndo }: PreviewedStep): void {
      const marks = queryClient.getQueryData<Marks>(queries.marks.queryKey({ input: { project } }));
      setLastSaved(isUndo ? null : (marks?.lastEdit ?? null));
      reset();
      onSaved?.();
    }
    function attempt(step: PreviewedStep, accepted?: Outcome): void {
      current.current?.abort();
      current.current = new AbortController();
      mutate(
        { step, accepted, signal: current.current.signal },
        { onSuccess: ({ outdated }) => accepted && !outdated && conclude(step) },
      );
    }
    return {
      show: <Result extends Outcome>(step: PreviewedStep<Result>): void => attempt(step),
      accept: attempt,
      close: (): void => {
        current.current?.abort();
        reset();
      },
      forgetSaved: (): void => setLastSaved(null),
    };
  }, [project, mutate, reset]);

  return useMemo(
    () => ({
      ...actions,
      step: variables?.step,
      /** It stays in view while it is saved. */
      outcome: isPending ? variables.accepted : data,
      isWorking: isPending,
      error,
      feed,
      /** The edit that the last accepted step made. */
      lastSaved,
    }),
    [actions, variables, data, error, isPending, feed, lastSaved],
  );
}

export type Preview = ReturnType<typeof usePreview>;
