import { greatest, group, min, range, sum } from 'd3-array';
import { once } from '../../src/main/common/control/once';
import {
  between,
  integerBelow,
  permutation,
  seeded,
  shuffled,
  type Random,
} from '../../src/main/compute/random';
import { mapValues, withNoise } from '../../src/main/images/damage';
import { reshape, toPixels, toSharp, type Pixels } from '../../src/main/images/pixels';
import type { Dataset } from './datasets';
import type { Example } from './example';

interface Draw {
  dataset: Dataset;
  /** What a pool may be drawn from, shuffled. */
  source: Example[];
  random: Random;
  /** The classes that the labels lack, or have one example of. */
  unseen: number[];
  /** Some images of the largest class, the same for every seed. */
  scene: Example[];
}

const COPIED_IMAGES = 50;
const JUNK = 0.6;
const SCENE_IMAGES = 40;
const FEWEST_UNSEEN_CLASSES = 3;
const DOMINATED_POOL = { dominant: 700, others: 300 };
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
  'dominant class': dominated,
  'one scene': ({ scene, source }) => [
    ...range(DOMINATED_POOL.dominant).map((place) => blendOf(scene, place)),
    ...source.filter(({ label }) => label !== scene[0].label).slice(0, DOMINATED_POOL.others),
  ],
  junk: (draw) =>
    uniform(draw).map((example, place) =>
      place < JUNK * draw.dataset.pool ? patternFor(example, draw) : example,
    ),
  'one example': withRareClass,
  duplicates: (draw) => duplicate(uniform(draw), 0.5, draw.random),
  mixed: (draw) => spoil(duplicate(imbalanced(draw), 0.25, draw.random), 0.25),
} satisfies Record<string, (draw: Draw) => Example[]>;

export type ScenarioName = keyof typeof SCENARIOS;

export interface Sets {
  labeled: Example[];
  pool: Example[];
  test: Example[];
}

/** A seed has one labeled set and one test set for all scenarios but that of unseen classes. */
export function drawSets(
  dataset: Dataset,
  data: ReturnType<Dataset['load']>,
  scenario: ScenarioName,
  seed: number,
): Sets {
  const scene = scenario === 'one scene' ? largestClassOf(data.train).slice(0, SCENE_IMAGES) : [];
  const all = thinned(dataset, data.train, seed).filter((example) => !scene.includes(example));
  const test = data.test ?? all.splice(dataset.labeled + dataset.pool);
  const random = seeded(seed, scenario);
  const lacking = {
    'unseen classes': Math.max(FEWEST_UNSEEN_CLASSES, Math.floor(dataset.classCount / 3)),
    'one example': 1,
  }[scenario as string];
  const unseen = lacking ? permutation(dataset.classCount, random).slice(0, lacking) : [];
  const labeled = new Set(all.filter(({ label }) => !unseen.includes(label)).slice(0, dataset.labeled));
  const example = scenario === 'one example' ? all.find(({ label }) => label === unseen[0]) : undefined;
  if (example) labeled.add(example);
  // Shuffled again, or the unseen classes that the labeled set passed over would come first.
  const source = shuffled(
    all.filter((example) => !labeled.has(example)),
    random,
  );
  const pool = shuffled(SCENARIOS[scenario]({ dataset, source, random, unseen, scene }), random);
  return { labeled: [...labeled], pool, test };
}

/** In a random order. */
function thinned({ rare }: Dataset, examples: Example[], seed: number): Example[] {
  const all = shuffled(examples, seeded(seed, 'examples'));
  if (!rare) return all;
  const own = all.filter(({ label }) => label === rare.label);
  const dropped = new Set(own.slice(Math.round(((all.length - own.length) * rare.share) / (1 - rare.share))));
  return shuffled(
    all.filter((example) => !dropped.has(example)),
    seeded(seed, 'thinned'),
  );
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

/** The largest class fills 70% of the pool. Where it has too few images, other views of them make up the rest. */
function dominated({ source }: Draw): Example[] {
  const largest = largestClassOf(source);
  const views = range(DOMINATED_POOL.dominant).map((place) => {
    const [example, turn] = [largest[place % largest.length], Math.floor(place / largest.length)];
    return turn === 0 ? example : altered(example, `view ${turn}`, anotherView);
  });
  return [
    ...views,
    ...source.filter(({ label }) => label !== largest[0].label).slice(0, DOMINATED_POOL.others),
  ];
}

function largestClassOf(examples: Example[]): Example[] {
  return greatest(group(examples, ({ label }) => label).values(), ({ length }) => length) ?? [];
}

/** Like a fixed camera's frames, blends are much alike without being copies. */
function blendOf(scene: Example[], place: number): Example {
  return altered(scene[place % scene.length], `blend ${place}`, async (pixels, random) => {
    const other = scene[integerBelow(scene.length, random)] as { pixels(): Promise<Pixels> };
    const [{ data }, share] = [await reshape(await other.pixels(), pixels), between(0.2, 0.8, random)];
    return mapValues(pixels, (value, index) => share * value + (1 - share) * data[index]);
  });
}

/** From 60 to 90% of each side, and mirrored half the time. */
function anotherView(pixels: Pixels, random: Random): Promise<Pixels> {
  const [width, height] = [pixels.width, pixels.height].map((side) =>
    Math.ceil(side * between(0.6, 0.9, random)),
  );
  const [left, top] = [pixels.width - width, pixels.height - height].map((spare) =>
    integerBelow(spare + 1, random),
  );
  const part = toSharp(pixels).extract({ left, top, width, height });
  return toPixels(part.flop(random() < 0.5), pixels.channels);
}

/** The class with one example is 1% of the pool, which is smaller if the other classes cannot fill it. */
function withRareClass({ dataset, source, unseen: [rare] }: Draw): Example[] {
  const [own, others] = [true, false].map((is) => source.filter(({ label }) => (label === rare) === is));
  const count = Math.min(own.length, Math.floor(others.length / 99), dataset.pool / 100);
  return [...own.slice(0, count), ...others.slice(0, 99 * count)];
}

/** Stripes, squares, rings or patches in an image's place, which no flag names. Its annotator gives any class. */
function patternFor(example: Example, { dataset, random: ofLabels }: Draw): Example {
  const made = altered(example, 'junk', (pixels, random) => {
    const [turn, waves, middle] = [between(0, Math.PI, random), between(4, 12, random), [random(), random()]];
    const patches = range(16).map(random);
    const pattern = [
      (x: number, y: number) =>
        (1 + Math.sin(Math.PI * waves * (x * Math.cos(turn) + y * Math.sin(turn)))) / 2,
      (x: number, y: number) => (Math.floor((x * waves) / 2 + turn) + Math.floor((y * waves) / 2)) % 2,
      (x: number, y: number) =>
        (1 + Math.sin(Math.PI * waves * Math.hypot(x - middle[0], y - middle[1]))) / 2,
      (x: number, y: number) => patches[4 * Math.floor(4 * y) + Math.floor(4 * x)],
    ][integerBelow(4, random)];
    const { width, height, channels } = pixels;
    const data = pixels.data.map((_, place) => {
      const pixel = Math.floor(place / channels);
      return 255 * pattern((pixel % width) / width, Math.floor(pixel / width) / height);
    });
    return { ...pixels, data };
  });
  return { ...made, label: integerBelow(dataset.classCount, ofLabels) };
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
function altered(
  example: Example,
  how: string,
  change: (pixels: Pixels, random: Random) => Pixels | Promise<Pixels>,
): Example {
  if (!('pixels' in example)) throw new Error('Only images can be altered.');
  const id = `${example.id} ${how}`;
  return {
    id,
    label: example.label,
    pixels: once(async () => change(await example.pixels(), seeded(0, id))),
  };
}
