import { range, rollup, sum } from 'd3-array';
import { chunksOf } from '../../../main/common/collections/chunks';
import { columnMeans, dot, perRow, valuesAt, type Matrix } from '../../../main/compute/matrix';
import { sampleOf, seeded } from '../../../main/compute/random';
import { REGIONS_AT_ONCE, REGIONS_PER_IMAGE, type Regions } from '../../../main/compute/regions';
import { doubtAt } from '../../../main/domain/labels/prediction';
import { placeOfClass } from '../../../main/selection/auto/wanted';
import type { Objects, Selection } from '../../../main/selection/strategy';
import { beliefsOf, fitRegionHead, patchesUnder } from './region-head';

/** A detector has to learn the background too. This is its worth, where the average region's is 1. */
const BACKGROUND = 0.3;
/** No class counts as rarer than this share of the average one. */
const RAREST = 0.05;
const SAMPLE_SIZE = 8000;
/** The rest stays with our own head, which may see what the user's model has missed. */
const IMPORTED_SHARE = 0.75;
/** A box that the user's model is sure of is still worth this much. */
const LEAST_DOUBT = 0.2;

/** How much each region of the pool is worth covering: much if it is likely to be an object of a rare class. */
export async function regionWorths(selection: Selection, objects: Objects): Promise<Float32Array> {
  const { pool } = await objects.regions();
  const own = objects.boxes.some(({ length }) => length > 0)
    ? await believedWorths(selection, objects)
    : new Float32Array(pool.size);
  const imported = importedWorths(selection, pool);
  if (!imported) return own;

  const isPredicted = (region: number): boolean => !Number.isNaN(imported[region]);
  const scale = (sum(own, (worth, region) => (isPredicted(region) ? worth : 0)) || 1) / (sum(imported) || 1);
  return own.map((worth, region) =>
    isPredicted(region) ? (1 - IMPORTED_SHARE) * worth + IMPORTED_SHARE * scale * imported[region] : worth,
  );
}

async function believedWorths(
  { labeled, options, seed, work }: Selection,
  objects: Objects,
): Promise<Float32Array> {
  const regions = await objects.regions();
  const { pool } = regions;
  const [head, areas] = [
    await fitRegionHead(regions.labeled, objects.boxes, labeled.classCount),
    pool.areas(),
  ];
  const beliefsAt = (some: number[]): Promise<Matrix> => beliefsOf(head, pool.features(some));

  const sample = sampleOf(pool.size, SAMPLE_SIZE, seeded(seed, 'region sample'));
  const shares = columnMeans(await beliefsAt(sample), valuesAt(areas, sample));
  const wanted = options.want?.length
    ? options.want.map((name) => placeOfClass(name, labeled.names ?? []))
    : undefined;
  const usual = sum(shares) / shares.length;
  const factors = shares.map((share, label) => {
    if (wanted) return Number(wanted.includes(label)) / (share + RAREST * usual || 1);
    return options.aim === 'pool' ? 1 : 1 / (share + RAREST * usual || 1);
  });
  const background = wanted ? 0 : BACKGROUND * dot(shares, factors);

  // Or a wide background that is faintly like the wanted class would beat a small object that surely is it.
  const sharpened = (beliefs: Float32Array): Float32Array =>
    wanted ? beliefs.map((belief) => belief ** 2) : beliefs;

  const worths = new Float32Array(pool.size);
  const advance = work.stage('Looking for objects', pool.size);
  for (const some of chunksOf(range(pool.size), REGIONS_AT_ONCE)) {
    worths.set(
      perRow(
        await beliefsAt(some),
        (beliefs, row) => (dot(sharpened(beliefs), factors) + background) * areas[some[row]],
      ),
      some[0],
    );
    await advance(some.length);
  }
  return worths;
}

/** Each predicted box's worth is shared among the regions under it. NaN for an image with no prediction. */
function importedWorths({ imported, options }: Selection, pool: Regions): Float32Array | undefined {
  const boxes = imported?.predictions.map((prediction) => prediction?.objects);
  if (!boxes?.some(Boolean)) return undefined;
  const sizes = rollup(
    boxes.flatMap((own) => own ?? []),
    (own) => sum(own, ({ score }) => score),
    (box) => box.class,
  );
  const factorOf = (name: string): number => {
    if (options.want?.length) return Number(options.want.includes(name));
    return options.aim === 'pool' ? 1 : 1 / (1 + (sizes.get(name) ?? 0));
  };

  const worths = new Float32Array(pool.size);
  boxes.forEach((own, image) => {
    const [start, patches] = [image * REGIONS_PER_IMAGE, pool.patchesOf(image)];
    if (!own) worths.fill(NaN, start, start + REGIONS_PER_IMAGE);
    for (const { class: name, box, score } of own ?? []) {
      const worth = factorOf(name) * (doubtAt(score) + LEAST_DOUBT * score);
      const under = patchesUnder(box, Math.sqrt(patches.length));
      for (const patch of under) worths[start + patches[patch]] += worth / under.length;
    }
  });
  return worths;
}
