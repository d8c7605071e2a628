import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import type { Approval, Marks, LabelOutcome } from '../../main/api/contract';
import { queries, queryClient } from '../engine/client';
import { useRunner, type Call, type Start } from '../engine/runner';

/** A step that can change labels, and is shown before it does. */
export interface PreviewedStep<Result extends LabelOutcome = LabelOutcome> {
  title: string;
  /** What it does besides changing labels. */
  text: string;
  /** The name of the button that accepts it. */
  action: string;
  start: (request: Approval & { project: string }, call: Call) => ReturnType<Start<Result>>;
  /** What else to show of the preview. */
  describe?(outcome: Result): ReactNode;
  onSaved?: () => void;
  /** It is itself an undo, so Undo would take back some earlier edit. */
  isUndo?: boolean;
}

interface Attempt {
  step: PreviewedStep;
  /** The preview that the user has accepted. Without one, this is a dry run. */
  accepted?: LabelOutcome;
}

export function usePreview(project: string) {
  const runner = useRunner();
  const [lastSaved, setLastSaved] = useState<string | null>(null);
  const { mutate, reset, variables, data, error, isPending } = useMutation({
    // After the edits that were made before it, which it has to show the effect of.
    scope: { id: 'draft' },
    mutationFn({ step, accepted, signal }: Attempt & Call) {
      const approval = accepted ? { expect: accepted.token } : { dryRun: true };
      // Also when it was stopped, which may have come too late.
      const afterwards = accepted && (() => queryClient.invalidateQueries());
      return runner.run((call) => step.start({ project, ...approval }, call), { signal, afterwards });
    },
  });

  const actions = useMemo(() => {
    function conclude({ onSaved, isUndo }: PreviewedStep): void {
      const marks = queryClient.getQueryData<Marks>(queries.marks.queryKey({ input: { project } }));
      setLastSaved(isUndo ? null : (marks?.lastEdit ?? null));
      reset();
      onSaved?.();
    }
    function attempt(step: PreviewedStep, accepted?: LabelOutcome): void {
      mutate(
        { step, accepted, signal: runner.takeTurn() },
        { onSuccess: ({ outdated }) => accepted && !outdated && conclude(step) },
      );
    }
    return {
      show: <Result extends LabelOutcome>(step: PreviewedStep<Result>): void => attempt(step),
      accept: attempt,
      close: (): void => {
        runner.stop();
        reset();
      },
      forgetSaved: (): void => setLastSaved(null),
    };
  }, [project, runner, mutate, reset]);

  return useMemo(
    () => ({
      ...actions,
      step: variables?.step,
      /** It stays in view while it is saved. */
      outcome: isPending ? variables.accepted : data,
      isWorking: isPending,
      error,
      runner,
      /** The edit that the last accepted step made. */
      lastSaved,
    }),
    [actions, variables, data, error, isPending, runner, lastSaved],
  );
}
