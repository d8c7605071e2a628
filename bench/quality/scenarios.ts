import { group, min, range, sum } from 'd3-array';
import {
  between,
  integerBelow,
  permutation,
  seeded,
  shuffled,
  type Random,
} from '../../src/main/compute/random';
import { withNoise } from '../../src/main/images/damage';
import type { Pixels } from '../../src/main/images/pixels';
import type { Dataset, Example } from './datasets';

interface Draw {
  dataset: Dataset;
  /** What a pool may be drawn from, shuffled. */
  source: Example[];
  random: Random;
}

const COPIED_IMAGES = 50;
const UNSEEN_CLASSES = 3;
export const NOISE_LEVELS = [0, 0.25, 0.6, 1];

const uniform = ({ dataset, source }: Draw): Example[] => source.slice(0, dataset.pool);
const imbalanced = (draw: Draw): Example[] => byShares(draw, draw.dataset.lopsided);

export const SCENARIOS = {
  clean: uniform,
  imbalanced,
  'long tail': (draw) =>
    byShares(
      draw,
      range(draw.dataset.classCount).map((place) => 0.6 ** place),
    ),
  noisy: (draw) => spoil(uniform(draw), draw.dataset.noisyShare),
  'graded noise': (draw) =>
    uniform(draw).map((example, place) => noisy(example, NOISE_LEVELS[place % NOISE_LEVELS.length])),
  'unseen classes': uniform,
  duplicates: (draw) => duplicate(uniform(draw), 0.5, draw.random),
  mixed: (draw) => spoil(duplicate(imbalanced(draw), 0.25, draw.random), 0.25),
} satisfies Record<string, (draw: Draw) => Example[]>;

export type ScenarioName = keyof typeof SCENARIOS;

export interface Sets {
  labeled: Example[];
  pool: Example[];
  test: Example[];
  /** What the paper calls optimal: a clean pool with equal classes, in random order. */
  ideal: Example[];
}

/** A seed has one labeled set and one test set for all scenarios but that of unseen classes. */
export function drawSets(
  dataset: Dataset,
  data: ReturnType<Dataset['load']>,
  scenario: ScenarioName,
  seed: number,
): Sets {
  const all = shuffled(data.train, seeded(seed, 'examples'));
  const test = data.test ?? all.splice(dataset.labeled + dataset.pool);
  const random = seeded(seed, scenario);
  const unseen =
    scenario === 'unseen classes' ? permutation(dataset.classCount, random).slice(0, UNSEEN_CLASSES) : [];
  const labeled = new Set(all.filter(({ label }) => !unseen.includes(label)).slice(0, dataset.labeled));
  // Shuffled again, or the unseen classes that the labeled set passed over would come first.
  const source = shuffled(
    all.filter((example) => !labeled.has(example)),
    random,
  );
  const pool = shuffled(SCENARIOS[scenario]({ dataset, source, random }), random);
  return { labeled: [...labeled], pool, test, ideal: inTurns(source).slice(0, dataset.pool) };
}

/**
 * Gives the shares to the classes in a random order. Where a class is too small for its share, they go by
 * size instead, and if that does not fill the pool either, the pool is smaller.
 */
function byShares({ dataset, source, random }: Draw, shares: number[]): Example[] {
  const classes = shuffled(group(source, ({ label }) => label).values(), random);
  const fits = (): number => sum(shares) * (min(classes, ({ length }, place) => length / shares[place]) ?? 0);
  if (fits() < dataset.pool) classes.sort((a, b) => b.length - a.length);
  const size = Math.min(dataset.pool, fits());
  return shuffled(
    classes.flatMap((members, place) => members.slice(0, Math.round((size * shares[place]) / sum(shares)))),
    random,
  );
}

/** One of each class, then another of each, and so on. */
function inTurns(examples: Example[]): Example[] {
  const turns = new Map(
    [...group(examples, ({ label }) => label).values()].flatMap((members) =>
      members.map((example, turn) => [example, turn]),
    ),
  );
  return examples.toSorted((a, b) => (turns.get(a) ?? 0) - (turns.get(b) ?? 0));
}

/** Drowns the first examples in noise. */
function spoil(examples: Example[], share: number): Example[] {
  return examples.map((example, place) => (place < share * examples.length ? noisy(example, 1) : example));
}

/** Replaces the last examples with near-copies of the 50 before them. */
function duplicate(examples: Example[], share: number, random: Random): Example[] {
  const kept = Math.round((1 - share) * examples.length);
  return examples.map((example, place) =>
    place < kept
      ? example
      : altered(examples[kept - 1 - integerBelow(COPIED_IMAGES, random)], `copy ${place}`, nearCopy),
  );
}

function nearCopy(pixels: Pixels, random: Random): Pixels {
  const brightness = between(0.95, 1, random);
  return withNoise(
    { ...pixels, data: pixels.data.map((value) => Math.round(value * brightness)) },
    0.005,
    random,
  );
}

function noisy(example: Example, deviation: number): Example {
  return deviation === 0
    ? example
    : altered(example, `noise ${deviation}`, (pixels, random) => withNoise(pixels, deviation, random));
}

export function noiseOf({ id }: Example): number {
  return Number(/ noise ([\d.]+)$/.exec(id)?.[1] ?? 0);
}

/** The change is seeded by the new id, so that an id always means the same pixels. */
function altered(example: Example, how: string, change: (pixels: Pixels, random: Random) => Pixels): Example {
  if (!('pixels' in example)) throw new Error('Only images can be altered.');
  const id = `${example.id} ${how}`;
  return { id, label: example.label, pixels: async () => change(await example.pixels(), seeded(0, id)) };
}
