import { groups, mean, range, rollups } from 'd3-array';
import { createWork, type Work } from '../../common/control/work';
import { UserError } from '../../common/messages/errors';
import { stackRows, takeRows, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import type { Rehearsal } from '../../domain/results/rehearsal';
import { strataOf, takeExamples, type Examples, type Targets } from '../../learning/examples/examples';
import { thinByClass } from '../../learning/examples/split';
import { EQUAL_COSTS } from '../../selection/cost/costs';
import { hasTwoClasses } from '../../selection/labels';
import { optionsFor, type StrategyEntry } from '../../selection/registry';
import type { Learner, Selection } from '../../selection/strategy';
import { takePicks } from '../../selection/take-picks';
import { shareRight, withClassesEqual } from '../results/accuracy';
import type { Metric } from '../results/metric';
import { marksOf } from '../results/scoring';
import { gainOf } from './interval';
import { partition, knowableRows, withAllRows, withCopies, type Partition, type Copying } from './partition';
import { randomPicksFor } from './worth';

export interface RehearsalInputs {
  learner: Learner;
  metric: Metric;
  examples: Examples;
  /** For each example, the same number for those of one burst, which play one part. By default each is alone. */
  bursts?: Int32Array;
  /** The features of a randomly damaged copy of each of these examples. */
  damaged?(rows: number[]): Promise<Matrix>;
  /** A row for each example: how it looks while it is hidden. By default, as it is. */
  spoiled?: Matrix;
  /** For each example that is an image, its flag as it is, and while it is hidden. */
  flags?: { known: Uint8Array; hidden: Uint8Array };
  copying?: Copying;
}

/** Beyond these, the interval hardly narrows. */
const REPEATS = 36;
/** As multiples of the budget. Several are of the budget itself, since their luck is half the noise in a gain. */
const RANDOM_DRAWS = [0.5, 1, 1, 1, 2, 4];
const BUDGET_SHARE = 0.25;
/** How far the repeats' gains are correlated, by drawing on the same labels. "npm run bench:results -- rehearsals" checks it. */
const SHARED_LUCK = 0.05;
const FEWEST_LABELS = 100;
const FEWEST_PER_CLASS = 5;
const MOST_LABELS = 3000;

/** The rows of each burst, and the label of its first. */
function burstsAmong(targets: Targets, bursts?: Int32Array): { rows: number[][]; targets: Targets } {
  const rows = groups(range(targets.length), (row) => bursts?.[row] ?? row).map(([, own]) => own);
  return { rows, targets: rows.map(([first]) => targets[first]) };
}

/** The labels that a rehearsal uses. A class with very few bursts cannot play every part. */
export function rehearsableRows(targets: Targets, seed: number, numbers?: Int32Array): number[] {
  const bursts = burstsAmong(targets, numbers);
  const large = strataOf(bursts.targets).filter(({ length }) => length >= FEWEST_PER_CLASS);
  const usable = large.flat();
  const labels = usable.flatMap((burst) => bursts.rows[burst]).length;
  const kept = usable.map((burst) => bursts.targets[burst]);
  const hasClasses = hasTwoClasses(kept);
  if (!hasClasses || labels < FEWEST_LABELS) {
    throw new UserError(
      `A rehearsal needs ${FEWEST_LABELS} different labeled images, in two or more classes of at least ${FEWEST_PER_CLASS}${bursts.rows.length < targets.length ? ' bursts' : ''}. This project has ${hasClasses ? labels : 'too few classes'}. Add labels.`,
    );
  }
  const thinned = thinByClass(kept, (MOST_LABELS * usable.length) / labels, seeded(seed, 'rehearsed labels'));
  return thinned.flatMap((place) => bursts.rows[usable[place]]);
}

/** Hides some labels, lets each strategy pick among them, and scores what is then learned against random picks. */
export async function rehearse(
  inputs: RehearsalInputs,
  strategies: StrategyEntry[],
  seed: number,
  work: Work,
): Promise<Omit<Rehearsal, 'spoiled' | 'caveat'>> {
  const { examples, spoiled = examples.features, flags, copying } = inputs;
  const bursts = burstsAmong(examples.targets, inputs.bursts);
  const knowable = knowableRows(bursts.targets, seeded(seed, 'knowable'));
  const damagedRows = knowable.flat().flatMap((burst) => bursts.rows[burst]);
  const damaged = await inputs.damaged?.(damagedRows);
  const partitions = range(REPEATS).map((repeat): Partition => {
    const random = seeded(seed, 'cast', repeat);
    const parts = withAllRows(partition(bursts.targets, knowable, random), bursts.rows, random);
    return copying ? { ...parts, hidden: withCopies(parts.hidden, copying, random) } : parts;
  });
  const [known, hidden, test] = (['known', 'hidden', 'test'] as const).map((part) =>
    Math.round(mean(partitions, (parts) => parts[part].length) ?? 0),
  );
  const budget = Math.ceil(BUDGET_SHARE * hidden);

  const advance = work.stage('Rehearsing', REPEATS * (strategies.length + 1));
  const baselines: number[] = [];
  const draws: { size: number; accuracy: number }[] = [];
  const gains = strategies.map((): number[] => []);
  for (const [repeat, parts] of partitions.entries()) {
    const labeled = takeExamples(examples, parts.known);
    const pool = takeExamples({ ...examples, features: spoiled }, parts.hidden);
    const tested = takeExamples(examples, parts.test);
    const scoreWith = (picks: number[]): Promise<number> =>
      balancedScore(inputs, stackExamples(labeled, takeExamples(pool, picks)), tested);

    for (const [draw, multiple] of RANDOM_DRAWS.entries()) {
      const size = Math.min(hidden, Math.ceil(multiple * budget));
      const picks = sampleOf(parts.hidden.length, size, seeded(seed, 'draw', repeat, draw));
      draws.push({ size, accuracy: await scoreWith(picks) });
    }
    const own = draws.slice(-RANDOM_DRAWS.length).filter(({ size }) => size === budget);
    baselines.push(mean(own, ({ accuracy }) => accuracy) ?? 0);
    await advance();

    const copies =
      damaged &&
      takeRows(
        damaged,
        parts.known.map((row) => damagedRows.indexOf(row)),
      );
    const selection = selectionAmong(pool.features, labeled, copies, {
      learner: inputs.learner,
      budget: Math.min(budget, parts.hidden.length),
      seed: seed * REPEATS + repeat,
      work,
    });
    if (flags) {
      const at = (all: Uint8Array, rows: number[]): Uint8Array => Uint8Array.from(rows, (row) => all[row]);
      selection.flags = () =>
        Promise.resolve({
          pool: at(flags.hidden, parts.hidden),
          labeled: at(flags.known, parts.known),
        });
    }
    for (const [place, entry] of strategies.entries()) {
      const own = { ...selection, options: optionsFor(entry) };
      const picks = await takePicks(await (await entry.load())(own), own);
      gains[place].push((await scoreWith(picks.map(({ index }) => index))) - baselines[repeat]);
      await advance();
    }
  }

  const randomAccuracy = mean(baselines) ?? 0;
  const curve = rollups(
    draws,
    (own) => mean(own, ({ accuracy }) => accuracy) ?? 0,
    ({ size }) => size,
  );
  const savedBy = (gain: number): number =>
    Math.round(randomPicksFor(curve, randomAccuracy + gain).size) - budget;
  return {
    strategies: strategies.map(({ name }, place) => {
      const gain = gainOf(gains[place], SHARED_LUCK, strategies.length);
      return {
        name,
        ...gain,
        saved: { labels: savedBy(gain.gain), low: savedBy(gain.low), high: savedBy(gain.high) },
      };
    }),
    randomAccuracy,
    repeats: REPEATS,
    known,
    hidden,
    test,
    budget,
  };
}

/** All that a strategy is given. Of the hidden images it gets features alone, so no label of theirs can reach it. */
function selectionAmong(
  pool: Matrix,
  labeled: Examples,
  damaged: Matrix | undefined,
  { budget, work, ...rest }: Pick<Selection, 'learner' | 'seed' | 'work'> & { budget: number },
): Selection {
  const itemsOf = (features: Matrix) => ({ size: features.rows, features: () => Promise.resolve(features) });
  return {
    ...rest,
    pool: itemsOf(pool),
    labeled: { ...labeled, ...itemsOf(labeled.features), remember: (_, compute) => compute() },
    pending: itemsOf(zeros(0, 0)),
    images: damaged && { damaged: (rows) => Promise.resolve(takeRows(damaged, rows)) },
    costs: EQUAL_COSTS,
    budget: { items: budget },
    options: {},
    blockSize: pool.rows,
    // Its stages are too short to show.
    work: createWork(undefined, work.signal),
    note: () => {},
  };
}

function stackExamples(a: Examples, b: Examples): Examples {
  return {
    ...a,
    features: stackRows(a.features, b.features),
    targets: [...a.targets, ...b.targets],
  };
}

/** In percent, with every class counting equally. */
async function balancedScore(
  { learner, metric }: RehearsalInputs,
  train: Examples,
  test: Examples,
): Promise<number> {
  const given = await (await learner.fitHead(train)).likeliest(test.features);
  const images = test.targets.map((truth, row) => ({
    truth: truth.map(String),
    given: given[row].map(String),
    weight: 1,
  }));
  return 100 * shareRight(withClassesEqual(marksOf(images, metric)));
}
