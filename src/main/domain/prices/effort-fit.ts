// The effort model's two constants, from the time that images really took.
import { mean, sum } from 'd3-array';
import { z } from 'zod';
import { count } from '../values/words';

export const FEWEST_TIMINGS = 30;

export const EffortFit = z.object({
  baseSeconds: z.number(),
  /** It is 0 unless the order mattered. */
  extraSeconds: z.number(),
  orderMatters: z.boolean(),
  /** The 95% interval of the extra seconds, before that was decided. */
  extraRange: z.tuple([z.number(), z.number()]),
  images: z.int(),
  /** They are the owner's own, since no annotator has given enough. */
  isOwners: z.boolean(),
  /** The images in equal parts, from the most familiar. */
  bands: z.array(z.object({ unfamiliarity: z.number(), seconds: z.number() })),
});
export type EffortFit = z.infer<typeof EffortFit>;

/** `unfamiliarity` is 0 after an identical image, and 1 after none like it. */
export type TimedImage = EffortFit['bands'][number];

const BANDS = 5;
const STANDARD_ERRORS = 1.96;
const LEAST_BASE_SECONDS = 0.001;
/** With a smaller deviation, the images were all equally unfamiliar. */
const LEAST_SPREAD = 1e-3;

const toMilliseconds = (seconds: number): number => Number(seconds.toFixed(3));

function centreOf(images: TimedImage[]): TimedImage {
  return {
    unfamiliarity: mean(images, ({ unfamiliarity }) => unfamiliarity) ?? 0,
    seconds: mean(images, ({ seconds }) => seconds) ?? 0,
  };
}

/** By least squares, since a cost follows the mean. Slow images vary more, so the standard error is White's. */
export function fitEffort(images: TimedImage[]): Omit<EffortFit, 'isOwners'> {
  const centre = centreOf(images);
  const offsets = images.map((image) => ({
    x: image.unfamiliarity - centre.unfamiliarity,
    y: image.seconds - centre.seconds,
  }));
  const scatter = sum(offsets, ({ x }) => x * x);
  const spread = scatter > images.length * LEAST_SPREAD ** 2 ? scatter : Infinity;
  const slope = sum(offsets, ({ x, y }) => x * y) / spread;
  const reach =
    (STANDARD_ERRORS * Math.sqrt(sum(offsets, ({ x, y }) => (x * (y - slope * x)) ** 2))) / spread;
  const orderMatters = slope > reach;
  const extra = orderMatters ? Math.min(slope, centre.seconds / centre.unfamiliarity) : 0;

  const rising = images.toSorted((a, b) => a.unfamiliarity - b.unfamiliarity);
  const startOf = (band: number): number => Math.round((band * rising.length) / BANDS);
  return {
    baseSeconds: Math.max(LEAST_BASE_SECONDS, toMilliseconds(centre.seconds - extra * centre.unfamiliarity)),
    extraSeconds: toMilliseconds(extra),
    orderMatters,
    extraRange: [slope - reach, slope + reach],
    images: images.length,
    bands: Array.from({ length: BANDS }, (_, band) =>
      centreOf(rising.slice(startOf(band), startOf(band + 1))),
    ),
  };
}

export function describeEffortFit(fit: EffortFit): string {
  const [base, extra, low, high] = [fit.baseSeconds, fit.extraSeconds, ...fit.extraRange].map((seconds) =>
    seconds.toFixed(1),
  );
  const basis = `By ${count(fit.images, 'image')} that ${fit.isOwners ? 'you' : 'annotators'} labeled singly`;
  return fit.orderMatters
    ? `${basis}, any image takes ${base} s, and ${extra} s more (${low} to ${high}) after none like it. So the order mattered.`
    : `${basis}, an image takes ${base} s. The order made no difference that they could show.`;
}
