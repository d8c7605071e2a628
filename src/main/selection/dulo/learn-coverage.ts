import { range } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import { createWork } from '../../common/control/work';
import {
  directionsOf,
  rowOf,
  sliceRows,
  stackRows,
  takeRows,
  zeros,
  type Matrix,
} from '../../compute/matrix';
import { between, sampleOf, seeded, shuffled, type Random } from '../../compute/random';
import type { StrategyOptions } from '../../domain/batches/selection';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { splitByClass, thinByClass } from '../../learning/examples/split';
import { pairDistances } from '../../learning/geometry/directions';
import { coordinatesOf, fitPrincipalComponents } from '../../learning/geometry/principal-components';
import type { Selection } from '../strategy';
import { ARCHITECTURES } from './conv-net';
import { fitCoverageModel, type CoverageModel, type CoverageSample } from './coverage-utility';
import { scoreLogisticProxies } from './logistic-proxies';
import { imagesOf, proxyLabels } from './proxy-labels';
import type { Subset } from './subsets';
import { LOGISTIC_COMPONENTS, scoreNetworkProxies } from './utility-sampling';

/** Part of the cache's keys. Raise it when the same inputs would give another model. */
const VERSION = 1;
const MOST_LABELS = 600;
const DAMAGED_COPIES = 128;
const SUBSETS_PER_SPLIT = 50;
/** The bounds of a subset's size, in shares of the training half. */
const SIZES = [0.25, 0.75] as const;

type Settings = Required<Pick<StrategyOptions, 'proxy' | 'subsets' | 'topK'>>;

/** The labels that the proxies use, and after them the damaged copies of some. */
interface Sample extends Omit<Examples, 'features'> {
  sound: number[];
  /** Places among `sound`. */
  copied: number[];
}

/** Scores proxies on subsets of the labels, and fits the kernel to them. `damaged` are the copies that it saw. */
export async function learnCoverage(
  selection: Selection,
  settings: Settings,
  centre: Float32Array,
): Promise<{ model: CoverageModel; damaged?: Matrix }> {
  const { labeled, images, seed } = selection;
  const sample = sampleFor(selection, settings.topK);
  const model = await labeled.remember(['coverage model', VERSION, settings], async () =>
    fitCoverageModel(await sampleSplits(selection, sample, settings, centre, seeded(seed, 'splits'))),
  );
  return {
    model,
    damaged: await images?.damaged(
      sample.copied.map((place) => sample.sound[place]),
      'features',
    ),
  };
}

function sampleFor(selection: Selection, topK: number): Sample {
  const random = seeded(selection.seed, 'cast');
  const { rows, targets, classCount } = proxyLabels(selection, topK);
  const kept = thinByClass(targets, MOST_LABELS, random);
  const copied = selection.images ? sampleOf(kept.length, DAMAGED_COPIES, random) : [];
  return {
    sound: kept.map((place) => rows[place]),
    copied,
    targets: [...kept, ...copied.map((place) => kept[place])].map((place) => targets[place]),
    classCount,
  };
}

async function rowsOf(
  selection: Selection,
  { sound, copied }: Sample,
  view: 'features' | 'pixels',
): Promise<Matrix> {
  const all = await (view === 'pixels' ? imagesOf(selection).labeledPixels() : selection.labeled.features());
  const copies = await selection.images?.damaged(
    copied.map((place) => sound[place]),
    view,
  );
  return stackRows(takeRows(all, sound), copies ?? zeros(0, 0));
}

async function sampleSplits(
  selection: Selection,
  sample: Sample,
  { proxy, subsets: count, topK }: Settings,
  centre: Float32Array,
  random: Random,
): Promise<CoverageSample[][]> {
  const { work } = selection;
  const sound = sample.sound.length;
  const features = await rowsOf(selection, sample, 'features');
  const distances = await pairDistances(directionsOf(features, centre));
  const inputs =
    proxy === 'logistic'
      ? await coordinatesOf(
          await fitPrincipalComponents(sliceRows(features, 0, sound), LOGISTIC_COMPONENTS, random),
          features,
        )
      : await rowsOf(selection, sample, 'pixels');
  const examples = { ...sample, features: inputs };
  // A split's own stage is too short to show.
  const quiet = createWork(undefined, work.signal);
  const scoresOf = (subsets: Subset[], validation: Examples): Promise<ArrayLike<number>> =>
    proxy === 'logistic'
      ? scoreLogisticProxies(examples, subsets, validation, quiet, { topK })
      : scoreNetworkProxies(
          { architecture: ARCHITECTURES[proxy], image: imagesOf(selection).shape, topK },
          examples,
          subsets,
          validation,
          random,
          quiet,
        );

  const advance = work.stage(
    `Training small ${proxy === 'logistic' ? 'models' : 'networks'} on subsets`,
    count,
  );
  const splits: CoverageSample[][] = [];
  for (const { length } of chunksOf(range(count), SUBSETS_PER_SPLIT)) {
    const { train, validation } = splitByClass(sample.targets.slice(0, sound), Infinity, random);
    const subsets = drawSubsets(train, length, splits.length % 2 === 0 ? sample.copied : [], sound, random);
    const scores = await scoresOf(subsets, takeExamples(examples, validation));
    const gapsTo = (members: Subset): Float32Array =>
      Float32Array.from(validation, (row) => leastAt(rowOf(distances, row), members));
    splits.push(
      subsets.map((subset, place) => ({
        size: subset.length,
        score: scores[place],
        toSound: gapsTo(subset.filter((row) => row < sound)),
        toDamaged: gapsTo(subset.filter((row) => row >= sound)),
      })),
    );
    await advance(length);
  }
  return splits;
}

/** All of one size. In each, some share of the `copied` rows is replaced by their copies, which are numbered from `firstCopy`. */
function drawSubsets(
  train: number[],
  count: number,
  copied: number[],
  firstCopy: number,
  random: Random,
): Subset[] {
  const size = Math.ceil(train.length * between(...SIZES, random));
  const copies = new Map(copied.map((row, place) => [row, firstCopy + place]));
  return range(count).map(() => {
    const share = random();
    return Uint32Array.from(shuffled(train, random).slice(0, size), (row) =>
      random() < share ? (copies.get(row) ?? row) : row,
    );
  });
}

function leastAt(values: Float32Array, places: Uint32Array): number {
  let least = Infinity;
  for (const place of places) least = Math.min(least, values[place]);
  return least;
}
