// The window runs one job at a time, and shows it in one place.
import { DINOV2, DINOV2_BASE, joined, remedyOf, type Message, type Progress } from '../../main/api/contract';
import { Observable, useObserved } from '../observable';
import { failureOf, queryClient } from './client';
import { JobRunner, wasStopped, type Start } from './runner';

type ModelChoice = 'dinov2' | 'builtin' | 'neither';

interface ModelQuestion {
  name: string;
  offersBuiltIn: boolean;
  answer: (choice: ModelChoice) => void;
}

export const jobs = {
  runner: new JobRunner(),
  /** The title of the running one. */
  running: new Observable<string | null>(null),
  failure: new Observable<Message | null>(null),
  /** What the last one had to say. */
  said: new Observable<Pick<Progress, 'stage' | 'notice' | 'passing'> | null>(null),
  /** One waits to hear whether it gets DINOv2. */
  modelQuestion: new Observable<ModelQuestion | null>(null),
};

export function useBusy(): boolean {
  return useObserved(jobs.running) !== null;
}

/** For a failure of anything that is not run as the job. */
export function showFailure(error: unknown): void {
  if (!wasStopped(error)) jobs.failure.set(failureOf(error));
}

export function dismissFailure(): void {
  jobs.failure.set(null);
}

interface RunOptions<Result> {
  /** It hears of a failure in the bar's place. */
  onFailure?: (message: Message) => void;
  /** The same job with the built-in features, to offer if it needs DINOv2. */
  withBuiltIn?: Start<Result>;
}

/** Takes the place of a running job. Resolves to undefined if it fails or is cancelled. */
export async function run<Result>(
  title: string,
  start: Start<Result>,
  options: RunOptions<Result> = {},
): Promise<Result | undefined> {
  const { onFailure = (message) => jobs.failure.set(message), withBuiltIn } = options;
  let name: string;
  try {
    return await watch(title, start);
  } catch (error) {
    if (wasStopped(error)) return undefined;
    const failed = failureOf(error);
    const remedy = remedyOf(failed);
    if (remedy !== 'setUpDinov2' && remedy !== 'setUpDinov2Base') return void onFailure(failed);
    ({ name } = remedy === 'setUpDinov2' ? DINOV2 : DINOV2_BASE);
  }
  const choice = await new Promise<ModelChoice>((answer) =>
    jobs.modelQuestion.set({ name, offersBuiltIn: withBuiltIn !== undefined, answer }),
  );
  jobs.modelQuestion.set(null);
  const next = { dinov2: start, builtin: withBuiltIn, neither: undefined }[choice];
  return next && run(title, next, options);
}

async function watch<Result>(title: string, start: Start<Result>): Promise<Result> {
  const { runner, running, said } = jobs;
  const [signal, stopped] = [runner.takeTurn(), running.value];
  const notices: Message[] =
    stopped && stopped !== title ? [`${stopped} was stopped, to make way for this.`] : [];
  running.set(title);
  dismissFailure();
  said.set(notices.length > 0 ? { stage: title, notice: notices[0] } : null);
  function onProgress(latest: Progress): void {
    if (latest.notice && !latest.passing) notices.push(latest.notice);
    if (latest.notice) said.set(latest.passing ? latest : { ...latest, notice: joined(...notices) });
    else if (said.value?.passing && said.value.stage !== latest.stage) said.set(null);
  }
  try {
    // Also after a failure: a job may have saved its first part.
    return await runner.run(start, { signal, onProgress, afterwards: () => queryClient.invalidateQueries() });
  } finally {
    if (runner.hasTurn(signal)) running.set(null);
  }
}
