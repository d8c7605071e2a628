import { groups, rollup, sum } from 'd3-array';
import jStat from 'jstat';
import { STANDARD_ERRORS, withInterval } from '../../domain/results/evaluation';
import type { Estimate } from '../../domain/results/forecast';

/** How the model did on one image. */
export interface Outcome {
  /** 1 or 0, or a share if it stands for several images. */
  right: number;
  /** How much of the pool it stands for, in any unit. */
  weight: number;
  /** Images of one burst or one held-out group are right and wrong together. */
  group?: string | number;
  /** It is a label, scored by a model of the other labels. */
  isLeftOut?: boolean;
}

/** Left-out labels train each other's models, so their mean varies more than that of fresh images. */
const LEFT_OUT_VARIANCE = 1.6;

/** So many images are imagined to be wholly right or wrong, so that a few alike do not seem certain. */
const IMAGINED_IMAGES = 6;

/** `worth` is how many outcomes of right or wrong each is as telling as. */
export function accuracyOf(outcomes: Outcome[], { worth = 1 } = {}): Estimate {
  const inflation = outcomes.some(({ isLeftOut }) => isLeftOut) ? LEFT_OUT_VARIANCE : 1;
  return withInterval(shareRight(outcomes), effectiveSize(outcomes, worth) / inflation);
}

/** Images that are partly right vary less than those that are right or wrong, whose worth is 1. */
export function worthOfCredits(images: Outcome[]): number {
  const accuracy = shareRight(images);
  const within = sum(images, ({ right, weight }) => weight * right * (1 - right)) / weightOf(images);
  const trust = images.length / (images.length + IMAGINED_IMAGES);
  return within > 0 ? 1 / (1 - (trust * within) / (accuracy * (1 - accuracy))) : 1;
}

export function shareRight(outcomes: Outcome[]): number {
  return sum(outcomes, ({ right, weight }) => right * weight) / weightOf(outcomes);
}

/** Gives every class the same weight. */
export function withClassesEqual<Labeled extends Outcome & { label: unknown }>(
  outcomes: Labeled[],
): Labeled[] {
  const totals = rollup(outcomes, weightOf, ({ label }) => label);
  return outcomes.map((one) => ({ ...one, weight: one.weight / (totals.get(one.label) ?? 1) }));
}

export function weightOf(outcomes: Outcome[]): number {
  return sum(outcomes, ({ weight }) => weight);
}

/**
 * How many independent images of equal weight they are worth. With groups that is from the spread between those, and is
 * smaller still for there being few of them (Korn, Graubard 1998).
 */
export function effectiveSize(outcomes: Outcome[], worthOfEach = 1): number {
  const size = worthOfEach * kishSize(outcomes.map(({ weight }) => weight));
  const clusters = groups(outcomes, ({ group }, place) => (group === undefined ? place : `${group}`)).map(
    ([, own]) => own,
  );
  if (clusters.length === outcomes.length) return size;
  if (clusters.length < 2) return 1;
  // Each group is left out in turn, which stays honest when their sizes differ.
  const [accuracy, whole] = [shareRight(outcomes), weightOf(outcomes)];
  const without = clusters.map(
    (own) => (accuracy * whole - shareRight(own) * weightOf(own)) / (whole - weightOf(own)),
  );
  const variance = (1 - 1 / clusters.length) * sum(without, (other) => (other - accuracy) ** 2);
  const spread = accuracy * (1 - accuracy);
  // With no mistake there is no spread to go by, so each group counts once.
  const worth = spread < 1e-9 ? kishSize(clusters.map(weightOf)) : Math.min(size, spread / variance);
  return worth * (STANDARD_ERRORS / jStat.studentt.inv(0.975, clusters.length - 1)) ** 2;
}

function kishSize(weights: number[]): number {
  return sum(weights) ** 2 / sum(weights, (weight) => weight ** 2);
}
