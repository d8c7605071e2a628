// The figures of a detector or a segmenter.
import { deviation, groups, mean, range, sum } from 'd3-array';
import jStat from 'jstat';
import { integerBelow, seeded } from '../../compute/random';
import type { Label } from '../../domain/labels/label';
import type { Estimate } from '../../domain/results/forecast';
import type { Found, ObjectHead } from '../../learning/patches/object-head';

export interface ScoredImage {
  truth: Label;
  found: Pick<Found, 'objects'>;
  pixels: number;
  /** Images of one burst or one held-out group are right and wrong together. */
  group: string | number;
  /** It is a label, scored by a model of the other labels. */
  isLeftOut?: boolean;
}

const DRAWS = 200;
/** Left-out labels train each other's models, so their score varies more than that of fresh images. */
const LEFT_OUT_SPREAD = 1.25;
/** The usual slope of log odds against log labels, for a model that knows nothing yet. */
const STEEPEST = 1.2;
/** How far two small models are believed, beside the usual slope. */
const TRUST = 0.6;
/** A curve is flatter ahead than behind, by this much of its height. */
const FLATTENING = 0.6;
/** How many times the labels a usual order leaves. */
const USUAL_GROWTH = 2.5;
/** It keeps the odds of a score of 0 or 1 finite. */
const EDGE = 0.01;

export function meanScore(head: ObjectHead, images: ScoredImage[]): number {
  return (
    mean(
      head
        .scorer(images)(images.map(() => 1))
        .values(),
    ) ?? 0
  );
}

/** The mean over the classes, and each class's own, with 95% intervals from drawing the groups again and again. */
export function scoreImages(
  head: ObjectHead,
  images: ScoredImage[],
): { estimate: Estimate; classes: Map<string, Estimate> } {
  const [scoresBy, random] = [head.scorer(images), seeded(0, 'bootstrap')];
  const members = groups(range(images.length), (image) => images[image].group).map(([, own]) => own);
  const draws = range(DRAWS).map(() => {
    const weights = images.map(() => 0);
    for (let turn = 0; turn < members.length; turn++)
      for (const image of members[integerBelow(members.length, random)]) weights[image]++;
    return scoresBy(weights);
  });
  const whole = scoresBy(images.map(() => 1));
  const widening = images.some(({ isLeftOut }) => isLeftOut) ? LEFT_OUT_SPREAD : 1;

  /** `size` is how many groups it rests on. With one, nothing is known of its spread. */
  function estimateOf(figure: (scores: Map<string, number>) => number | undefined, size: number): Estimate {
    const accuracy = figure(whole) ?? 0;
    const spread = widening * (deviation(draws, figure) ?? 0) * Math.sqrt(size / (size - 1));
    const reach = size > 1 ? jStat.studentt.inv(0.975, size - 1) * spread : 1;
    return { accuracy, low: Math.max(0, accuracy - reach), high: Math.min(1, accuracy + reach) };
  }
  const groupsWith = (name: string): number =>
    members.filter((own) =>
      own.some((image) => images[image].truth.objects.some((object) => object.class === name)),
    ).length;
  return {
    estimate: estimateOf((scores) => mean(scores.values()), members.length),
    classes: new Map(
      [...whole.keys()].map((name) => [
        name,
        estimateOf((scores) => scores.get(name), groupsWith(name) || members.length),
      ]),
    ),
  };
}

/**
 * Of log error against log labels from here on. Each point is a model of a share of the labels, beside that of the
 * `whole`. It is found from the odds, since a score near zero can double while its error hardly moves.
 */
export function objectSlope(points: Record<'share' | 'score' | 'whole', number>[], now: number): number {
  const logOdds = (score: number): number => Math.log((score + EDGE) / (1 - score + EDGE));
  const rise = sum(points, ({ share, score, whole }) => Math.log(share) * (logOdds(score) - logOdds(whole)));
  const usual = STEEPEST * (1 - now) ** 2;
  const behind = points.length > 0 ? rise / sum(points, ({ share }) => Math.log(share) ** 2) : usual;
  const ahead = Math.max(0, TRUST * behind + (1 - TRUST) * usual) * (1 - FLATTENING * now);
  const odds = Math.exp(logOdds(now));
  return Math.log((1 + odds) / (1 + odds * USUAL_GROWTH ** ahead)) / Math.log(USUAL_GROWTH);
}
