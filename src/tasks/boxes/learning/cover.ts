// After Popp et al. 2024: what is covered is the objects in the images, and what is paid for is the images.
import { bisectLeft, greatest, group, range, sum } from 'd3-array';
import { chunksOf } from '../../../main/common/collections/chunks';
import { DisjointSets } from '../../../main/common/collections/disjoint-sets';
import { directionsOf, perRow, stackRows, valuesAt, zeros, type Matrix } from '../../../main/compute/matrix';
import { seeded, sampleOf } from '../../../main/compute/random';
import { imageOf, REGIONS_AT_ONCE, REGIONS_PER_IMAGE, type Regions } from '../../../main/compute/regions';
import { Box, boundsOf, cornersOf } from '../../../main/domain/labels/box';
import { nearestAmong } from '../../../main/learning/geometry/directions';
import { fitPrincipalComponents, coordinatesOf } from '../../../main/learning/geometry/principal-components';
import { wantedWords } from '../../../main/selection/auto/wanted';
import { Coverage, gaussian } from '../../../main/selection/coverage/coverage';
import { distinctPicks, rankByCoverage } from '../../../main/selection/coverage/distinct-picks';
import { LazyGreedy } from '../../../main/selection/coverage/lazy-greedy';
import { spaceOf, type Space } from '../../../main/selection/coverage/space';
import { neighboursIn } from '../../../main/selection/coverage/weighted-coverage';
import { flagQuotaFor } from '../../../main/selection/limits/flag-quota';
import type { Objects, Picks, Scored, Selection } from '../../../main/selection/strategy';
import { regionWorths } from './region-worth';

/** The others are mostly background. */
const MOST_REGIONS = 400_000;
const DIMENSIONS = 192;
/** The distance between unrelated regions. */
const WIDTH = 2;
const SAMPLE_SIZE = 4000;
const MOST_COVERED = 40_000;

const WITHOUT_REGIONS =
  'Only DINOv2 finds the regions of an image, so these features choose whole images, which gains less. Scan the pool again with DINOv2.';

/** How many times each image's gain counts, given the picks that there would be without that. */
export type Booster = (
  picks: Iterable<Scored>,
  objects: Objects,
  images: number,
) => Promise<Float32Array | undefined>;

export function coverObjects(selection: Selection, boostsOf?: Booster): Promise<Picks> | undefined {
  const { objects, imported, note } = selection;
  if (!objects) return void note(WITHOUT_REGIONS);
  // Without a box, labeled or predicted, nothing tells an object from its background.
  const known = [...objects.boxes, ...(imported?.predictions.map((one) => one?.objects) ?? [])];
  const isUsable = known.some((own) => own?.length) && wantedWords(selection).length === 0;
  return isUsable ? coverRegions(selection, objects, boostsOf) : undefined;
}

async function coverRegions(selection: Selection, objects: Objects, boostsOf?: Booster): Promise<Picks> {
  const [images, quota] = [await spaceOf(selection), await flagQuotaFor(selection)];
  const { pool } = await objects.regions();
  const worths = (await regionWorths(selection, objects)).map(
    (worth, region) => worth * quota.soundness[imageOf(region)],
  );
  const regions = worthiest(worths);

  const space = await regionSpace(regions, objects, selection);
  const coverage = Coverage.of(await neighboursIn(space, selection), {
    gaps: space.gaps,
    weights: valuesAt(worths, regions),
    similarity: gaussian(WIDTH),
    wholes: { count: pool.images, of: Int32Array.from(regions, imageOf) },
  });

  // Or once the wanted objects were covered, what is only faintly like them would come before more of them.
  const byImage = { rows: pool.images, columns: REGIONS_PER_IMAGE, data: worths };
  const boosts = selection.options.want?.length
    ? perRow(byImage, (own) => sum(own) ** 2)
    : await boostsOf?.(
        distinctPicks(new LazyGreedy(coverage.copy(), selection.costs), images, selection.caps),
        objects,
        pool.images,
      );

  async function* withRegions(picks: Picks): AsyncGenerator<Scored> {
    const before = coverage.copy();
    const startOf = (image: number): number => bisectLeft(regions, image * REGIONS_PER_IMAGE);
    for await (const pick of picks) {
      const best = greatest(range(startOf(pick.index), startOf(pick.index + 1)), (place) =>
        before.lackOf(place),
      );
      before.add(pick.index);
      yield best === undefined ? pick : { ...pick, region: outlineOf(pool, regions[best]) };
    }
  }
  return withRegions(rankByCoverage(coverage, selection, { space: images, quota, boosts }));
}

/** In their own order. */
function worthiest(worths: Float32Array): number[] {
  const bar = worths.toSorted().at(-MOST_REGIONS - 1) ?? 0;
  const above = range(worths.length).filter((region) => worths[region] > bar);
  return above.length > 0 ? above : range(Math.min(worths.length, MOST_REGIONS));
}

/** These regions of the pool in a few coordinates, with their distances from the labeled and the pending ones. */
async function regionSpace(regions: number[], objects: Objects, { seed, work }: Selection): Promise<Space> {
  const { pool, labeled, pending } = await objects.regions();
  const random = seeded(seed, 'region space');
  const sample = pool.features(sampleOf(regions.length, SAMPLE_SIZE, random).map((place) => regions[place]));
  const components = await fitPrincipalComponents(sample, DIMENSIONS, random);
  const advance = work.stage('Summarising the regions', regions.length);

  async function coordinates(of: Regions, some: number[]): Promise<Matrix> {
    const all = zeros(some.length, components.axes.columns);
    for (const places of chunksOf(range(some.length), REGIONS_AT_ONCE)) {
      const part = await coordinatesOf(components, of.features(places.map((place) => some[place])));
      all.data.set(part.data, places[0] * all.columns);
      if (of === pool) await advance(places.length);
    }
    return all;
  }

  const [features, centre] = [await coordinates(pool, regions), new Float32Array(components.axes.columns)];
  const covered = stackRows(
    await coordinates(labeled, sampleOf(labeled.size, MOST_COVERED, random)),
    await coordinates(pending, sampleOf(pending.size, MOST_COVERED, random)),
  );
  const comparing = work.stage('Comparing with the labels', regions.length);
  const { distances: gaps } = await nearestAmong(features, centre, directionsOf(covered, centre), {
    advance: comparing,
  });
  return { features, centre, gaps, copyDistance: 0 };
}

/** A region can be scattered. This is around its largest piece. */
function outlineOf(regions: Regions, region: number): Box {
  const patches = regions.patchesOf(imageOf(region));
  const side = Math.sqrt(patches.length);
  const own = range(patches.length).filter((patch) => patches[patch] === region % REGIONS_PER_IMAGE);
  const sets = new DisjointSets(patches.length);
  for (const patch of own) {
    const neighbours = patch % side > 0 ? [patch - side, patch - 1] : [patch - side];
    for (const other of neighbours) if (patches[other] === patches[patch]) sets.join(patch, other);
  }
  const pieces = group(own, (patch) => sets.leaderOf(patch)).values();
  const cellOf = (patch: number): Box => ({
    x: (patch % side) / side,
    y: Math.floor(patch / side) / side,
    width: 1 / side,
    height: 1 / side,
  });
  return boundsOf(
    (greatest(pieces, ({ length }) => length) ?? range(patches.length)).map(cellOf).flatMap(cornersOf),
  );
}
