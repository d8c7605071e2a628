import { createContext, use, useMemo, useRef, useState, type ReactNode } from 'react';
import { finish, joined, remedyOf, type Message, type Progress, type Running } from '../../main/api/contract';
import { failureOf, queryClient } from './client';

export type Start<Result> = (call: { signal: AbortSignal }) => PromiseLike<Running<Result>>;

/** The same job, with a part of its result. */
export async function mapResult<Whole, Part>(
  started: PromiseLike<Running<Whole>>,
  partOf: (result: Whole) => Part,
): Promise<Running<Part>> {
  const events = await started;
  return {
    async next() {
      const event = await events.next();
      return event.done ? { done: true, value: partOf(event.value) } : event;
    },
  };
}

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

interface Jobs {
  /** What the running job is, if there is one. */
  running: string | null;
  busy: boolean;
  failure: Message | null;
  /** What the last job had to say. */
  notice: Message | null;
  /** Takes the place of a running job. Resolves to undefined if it fails or is cancelled. */
  run: <Result>(
    title: string,
    start: Start<Result>,
    options?: RunOptions<Result>,
  ) => Promise<Result | undefined>;
  modelQuestion: ModelQuestion | null;
  cancel: () => void;
  /** For a failure of anything that is not run as the job. */
  showFailure: (error: unknown) => void;
  dismissFailure: () => void;
  dismissNotice: () => void;
}

const JobsContext = createContext<Jobs | null>(null);
/** Apart, since it changes ten times a second. */
const ProgressContext = createContext<Progress | null>(null);

/** The window runs one job at a time, and shows it in one place. */
export function JobProvider({ children }: { children: ReactNode }) {
  const [running, setRunning] = useState<string | null>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [failure, setFailure] = useState<Message | null>(null);
  const [said, setSaid] = useState<Progress | null>(null);
  const [modelQuestion, setModelQuestion] = useState<ModelQuestion | null>(null);
  const outdated = said?.passing && (!running || progress?.stage !== said.stage);
  const notice = outdated ? null : (said?.notice ?? null);
  const current = useRef<AbortController>(null);

  const actions = useMemo(() => {
    async function watch<Result>(title: string, start: Start<Result>): Promise<Result | undefined> {
      current.current?.abort();
      const own = (current.current = new AbortController());
      setRunning(title);
      setProgress(null);
      setFailure(null);
      setSaid(null);
      const notices: Message[] = [];
      try {
        const result = await finish(start({ signal: own.signal }), (latest) => {
          setProgress(latest);
          if (!latest.notice) return;
          if (!latest.passing) notices.push(latest.notice);
          setSaid(latest.passing ? latest : { ...latest, notice: joined(...notices) });
        });
        return own.signal.aborted ? undefined : result;
      } catch (error) {
        if (own.signal.aborted) return undefined;
        throw error;
      } finally {
        // Also after a failure: a job may have saved its first part.
        await queryClient.invalidateQueries();
        if (current.current === own) setRunning(null);
      }
    }

    async function run<Result>(
      title: string,
      start: Start<Result>,
      { onFailure = setFailure, withBuiltIn }: RunOptions<Result> = {},
    ): Promise<Result | undefined> {
      for (let next: Start<Result> | undefined = start; next;) {
        try {
          return await watch(title, next);
        } catch (error) {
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
      cancel: () => current.current?.abort(),
      showFailure: (error: unknown) => setFailure(failureOf(error)),
      dismissFailure: () => setFailure(null),
      dismissNotice: () => setSaid(null),
    };
  }, []);

  const jobs = useMemo(
    () => ({ running, busy: running !== null, failure, notice, modelQuestion, ...actions }),
    [running, failure, notice, modelQuestion, actions],
  );
  return (
    <JobsContext value={jobs}>
      <ProgressContext value={progress}>{children}</ProgressContext>
    </JobsContext>
  );
}

export function useJobs(): Jobs {
  return use(JobsContext) as Jobs;
}

export function useProgress(): Progress | null {
  return use(ProgressContext);
}
