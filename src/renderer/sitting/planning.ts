// What a sitting shows next. It needs no engine, so the next screen never waits for one.
import { greatest, groups, median, randomLcg, sort, sum } from 'd3';
import {
  DEFAULT_EFFORT,
  type GivenAnswer,
  type Guess,
  type Label,
  type Worklist,
} from '../../main/api/contract';
import type { Step } from '../editors/steps';
import { affordable, isSpent, moneyLeft } from './allowance';
import { roundOf, SCREENFUL, type Round } from './round';

/** What one key has confirmed. That of a round has its `kind`. */
export interface Commit {
  answers: GivenAnswer[];
  seconds: number;
  kind?: string;
}

export type View = { kind: 'single'; id: number } | { kind: 'round'; round: Round } | { kind: 'end' };

/** All that undo takes back. */
export interface Progress {
  commits: Commit[];
  view: View;
  /** By image, what is not yet confirmed. */
  steps: Partial<Record<number, Step[]>>;
  /** The exceptions that a grid has left open. */
  forSingly: number[];
  /** The place in the order of work that it has come to. */
  head: number;
}

export type Way = 'quicker' | 'grid' | 'singly';

export interface Setting extends Worklist {
  /** A label has any number of parts, so that to confirm those does not finish it. */
  hasLastLook: boolean;
}

/** Enough images for each class to fill a screen. */
const IMAGES_IN_A_LONG_ROUND = 4 * SCREENFUL;
/** After so many commits the model has learned enough for a slow grid to be tried again. */
const PACE_MEMORY = 100;
const FEWEST_TO_TIME = 3;

/** By image, its last answer. Null is "cannot tell". */
export function answersOf({ images }: Worklist, commits: Commit[]): Map<number, Label | null> {
  const answers = new Map<number, Label | null>();
  for (const { id, label = null, isDone } of images) if (isDone) answers.set(id, label);
  for (const commit of commits) for (const { id, label } of commit.answers) answers.set(id, label);
  return answers;
}

/** The guesses that are confirmed together, and timed together. */
export function kindOf(label: Label, { hasLastLook }: Setting): string {
  return hasLastLook ? '' : label.tags[0];
}

/** The kinds whose last round took longer for each image that it settled than single images do. */
function slowKinds(commits: Commit[]): Set<string | undefined> {
  const recent = commits.slice(-PACE_MEMORY);
  const singles = recent.flatMap(({ kind, seconds }) => (kind === undefined ? seconds : []));
  const singly = (singles.length >= FEWEST_TO_TIME && median(singles)) || DEFAULT_EFFORT.baseSeconds;
  const last = new Map(recent.map((commit) => [commit.kind, commit]));
  return new Set(
    [...last].flatMap(([kind, { seconds, answers }]) => (seconds > singly * answers.length ? [kind] : [])),
  );
}

export function nextView(
  setting: Setting,
  { commits, forSingly, head }: Omit<Progress, 'view'>,
  way: Way,
): View {
  const { images, allowance, hasLastLook } = setting;
  const answers = answersOf(setting, commits);
  const open = [...images.slice(head), ...images.slice(0, head)].filter(({ id }) => !answers.has(id));
  if (open.length === 0 || (allowance && isSpent(allowance, [...answers.values()]))) return { kind: 'end' };

  const [barred, slow] = [new Set(forSingly), slowKinds(way === 'quicker' ? commits : [])];
  const guesses = new Map(setting.guesses.map((guess) => [guess.id, guess]));
  const forGrid = (hasLastLook ? open.slice(0, IMAGES_IN_A_LONG_ROUND) : open).flatMap(({ id }) => {
    const guess = guesses.get(id);
    return guess && way !== 'singly' && !barred.has(id) && !slow.has(kindOf(guess.label, setting))
      ? guess
      : [];
  });
  const paidFor = allowance
    ? affordable(allowance, moneyLeft(allowance, answers.values()), forGrid)
    : forGrid;
  if (paidFor.at(0)?.id !== open[0].id) return { kind: 'single', id: open[0].id };

  const sureness = (kind: Guess[]): number =>
    sum(sort(kind, (guess) => -guess.sureness).slice(0, SCREENFUL), (guess) => guess.sureness);
  const kinds = groups(paidFor, ({ label }) => kindOf(label, setting)).map(([, own]) => own);
  // Seeds that are near each other give nearly the same first number.
  const random = randomLcg(Math.abs(Math.sin(open.length)));
  return { kind: 'round', round: roundOf(greatest(kinds, sureness) ?? [], { ...setting, random }) };
}
