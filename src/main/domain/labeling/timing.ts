// How long answers took, and how many planted images got through.
import { groups, mean, median, sum } from 'd3-array';
import { z } from 'zod';
import { count, number } from '../values/words';

export const Timing = z.object({
  /** In a grid, the image's share of its screens' time. */
  seconds: z.number().min(0),
  isInGrid: z.boolean().optional(),
  /** Of the screens that it was on. Only the first of their answers has these. */
  planted: z.int().min(0).optional(),
  missed: z.int().min(0).optional(),
});

/** The mean seconds of an image. */
const Rate = z.object({ images: z.int(), seconds: z.number() }).nullable();

export const Pace = z.object({
  /** Null is the owner. */
  annotator: z.string().nullable(),
  singly: Rate,
  inGrid: Rate,
  planted: z.int(),
  missed: z.int(),
});

export type Timing = z.infer<typeof Timing>;
export type Pace = z.infer<typeof Pace>;
export type AuthoredTiming = Timing & Pick<Pace, 'annotator'>;

/** Label Studio's clock runs on while nobody is there. */
const PAUSE_IN_MEDIANS = 10;

/** Of one person's images that were labeled in one way. */
export function withoutPauses<Timed extends Timing>(timings: Timed[]): Timed[] {
  const timed = timings.filter(({ seconds }) => seconds > 0);
  const longest = PAUSE_IN_MEDIANS * (median(timed, ({ seconds }) => seconds) ?? 0);
  return timed.filter(({ seconds }) => seconds <= longest);
}

export function pacesOf(timings: AuthoredTiming[]): Pace[] {
  function rateOf(some: Timing[]): Pace['singly'] {
    const seconds = mean(some, (timing) => timing.seconds);
    return seconds === undefined ? null : { images: some.length, seconds };
  }
  return groups(timings, ({ annotator }) => annotator).map(([annotator, own]) => ({
    annotator,
    singly: rateOf(withoutPauses(own.filter(({ isInGrid }) => !isInGrid))),
    inGrid: rateOf(own.filter(({ isInGrid }) => isInGrid)),
    planted: sum(own, ({ planted }) => planted),
    missed: sum(own, ({ missed }) => missed),
  }));
}

export function nameOfAnnotator(annotator: string | null): string {
  if (annotator === null) return 'You';
  return /^\d*$/.test(annotator) ? `Annotator ${annotator || 'with no name'}` : annotator;
}

export function describeRate(rate: NonNullable<Pace['singly']>): string {
  return `${rate.seconds.toPrecision(rate.seconds < 100 ? 2 : 3)} s each for ${count(rate.images, 'image')}`;
}

export function describeMisses({ planted, missed }: Pick<Pace, 'planted' | 'missed'>): string {
  return `${number(missed)} of ${count(planted, 'planted image')} got through`;
}
