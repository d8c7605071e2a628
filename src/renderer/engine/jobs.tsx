import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { joined, remedyOf, type Message, type Progress } from '../../main/api/contract';
import { failureOf, queryClient } from './client';
import { useRunner, wasStopped, type Start } from './runner';

interface RunOptions<Result> {
  /** It hears of a failure in the bar's place. */
  onFailure?: (message: Message) => void;
  /** The same job with the built-in features, to offer if it needs DINOv2. */
  withBuiltIn?: Start<Result>;
}

type ModelChoice = 'dinov2' | 'builtin' | 'neither';

/** A job waits to hear whether it gets DINOv2. */
interface ModelQuestion {
  offersBuiltIn: boolean;
  answer: (choice: ModelChoice) => void;
}

type Jobs = ReturnType<typeof useJobState>;

const JobsContext = createContext<Jobs | null>(null);

/** The window runs one job at a time, and shows it in one place. */
function useJobState() {
  // What the running job is, if there is one.
  const [running, setRunning] = useState<string | null>(null);

  const [failure, setFailure] = useState<Message | null>(null);
  // What the last job had to say.
  const [said, setSaid] = useState<Progress | null>(null);
  const [modelQuestion, setModelQuestion] = useState<ModelQuestion | null>(null);
  const notice = said?.passing && !running ? null : (said?.notice ?? null);
  const runner = useRunner();

  const actions = useMemo(() => {
    async function watch<Result>(title: string, start: Start<Result>): Promise<Result> {
      const signal = runner.takeTurn();
      setRunning(title);
      setFailure(null);
      setSaid(null);
      const notices: Message[] = [];
      function onProgress(latest: Progress): void {
        const { notice, passing, stage } = latest;
        if (!notice) return setSaid((last) => (last?.passing && last.stage !== stage ? null : last));
        if (!passing) notices.push(notice);
        setSaid(passing ? latest : { ...latest, notice: joined(...notices) });
      }
      try {
        // Also after a failure: a job may have saved its first part.
        return await runner.run(start, {
          signal,
          onProgress,
          afterwards: () => queryClient.invalidateQueries(),
        });
      } finally {
        if (runner.hasTurn(signal)) setRunning(null);
      }
    }

    /** Takes the place of a running job. Resolves to undefined if it fails or is cancelled. */
    async function run<Result>(
      title: string,
      start: Start<Result>,
      { onFailure = setFailure, withBuiltIn }: RunOptions<Result> = {},
    ): Promise<Result | undefined> {
      for (let next: Start<Result> | undefined = start; next;) {
        try {
          return await watch(title, next);
        } catch (error) {
          if (wasStopped(error)) break;
          const failed = failureOf(error);
          if (remedyOf(failed) !== 'setUpDinov2') return void onFailure(failed);
        }
        const choice = await new Promise<ModelChoice>((answer) =>
          setModelQuestion({ offersBuiltIn: withBuiltIn !== undefined, answer }),
        );
        setModelQuestion(null);
        next = { dinov2: start, builtin: withBuiltIn, neither: undefined }[choice];
      }
      return undefined;
    }

    return {
      run,
      runner,
      /** For a failure of anything that is not run as the job. */
      showFailure: (error: unknown) => void (wasStopped(error) || setFailure(failureOf(error))),
      dismissFailure: () => setFailure(null),
      dismissNotice: () => setSaid(null),
    };
  }, [runner]);

  return useMemo(
    () => ({ running, busy: running !== null, failure, notice, modelQuestion, ...actions }),
    [running, failure, notice, modelQuestion, actions],
  );
}

export function JobProvider({ children }: { children: ReactNode }) {
  return <JobsContext value={useJobState()}>{children}</JobsContext>;
}

export function useJobs(): Jobs {
  return use(JobsContext) as Jobs;
}
