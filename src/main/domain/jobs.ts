import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';
import { Message } from './values/message';

export const Progress = z.object({
  stage: z.string(),
  done: z.number(),
  /** Null while the size of the stage is unknown. */
  total: z.number().nullable(),
  secondsLeft: z.number().nullable(),
  /** Something that the user should know, said once. */
  notice: Message.optional(),
  /** The notice holds only until its stage ends. */
  passing: z.boolean().optional(),
});
export type Progress = z.infer<typeof Progress>;

/** Long work streams its progress and then returns its result. Aborting the call cancels it. */
export const job = <Result>(result: z.ZodType<Result, Result>) => oc.output(eventIterator(Progress, result));

export interface Running<Result, Report = Progress> {
  next(): Promise<IteratorResult<Report, Result>>;
}

/** Runs a job to its end. */
export async function finish<Result, Report = Progress>(
  started: PromiseLike<Running<Result, Report>>,
  show: (progress: Report) => void = () => {},
): Promise<Result> {
  const events = await started;
  for (;;) {
    const event = await events.next();
    if (event.done) return event.value;
    show(event.value);
  }
}

export function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeTimeLeft(seconds: number): string {
  return `${describeDuration(seconds)} left`;
}
