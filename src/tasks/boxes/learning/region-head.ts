import { group, range } from 'd3-array';
import { chunksOf } from '../../../main/common/collections/chunks';
import { countBy } from '../../../main/common/collections/count-by';
import { rowOf, stackRows, valuesAt, zeros, type Matrix } from '../../../main/compute/matrix';
import { sampleOf, seeded } from '../../../main/compute/random';
import { REGIONS_PER_IMAGE, regionsIn, type Regions } from '../../../main/compute/regions';
import { edgesOn } from '../../../main/domain/labels/coverings';
import { transposed } from '../../../main/domain/labels/run-lengths';
import { applyRidge, fitRidge, type Ridge } from '../../../main/learning/linear/ridge';
import type { NumberedBox } from '../../../main/selection/strategy';

const MOST_IMAGES = 2500;
const STRENGTH = 100;
/** The head gives plain background about this much of a class. */
const NOISE = 0.05;

/** The patches of a square grid whose middles lie in a box, or in its mask. A box between them has the one under its own middle. */
export function patchesUnder(
  { x, y, width, height, shape }: Omit<NumberedBox, 'class'>,
  side: number,
): number[] {
  const edges = shape ? transposed(edgesOn([side, side], shape), [side, side]) : [];
  if (shape && edges.length > 0) return [...chunksOf(edges, 2)].flatMap(([from, to]) => range(from, to));
  const span = (start: number, length: number): number[] => {
    const within = range(
      Math.max(0, Math.ceil(start * side - 0.5)),
      Math.min(side, Math.ceil((start + length) * side - 0.5)),
    );
    return within.length > 0
      ? within
      : [Math.max(0, Math.min(side - 1, Math.floor((start + length / 2) * side)))];
  };
  const columns = span(x, width);
  return span(y, height).flatMap((row) => columns.map((column) => row * side + column));
}

/** From a region's features to the share of it that each class's boxes cover. */
export function fitRegionHead(regions: Regions, boxes: NumberedBox[][], classCount: number): Promise<Ridge> {
  const images = sampleOf(regions.images, MOST_IMAGES, seeded(0, 'region head'));
  const rows = regionsIn(images);
  const shares = stackRows(
    ...images.map((image) => sharesOf(regions.patchesOf(image), boxes[image], classCount)),
  );
  return fitRidge(regions.features(rows), shares, valuesAt(regions.areas(), rows), STRENGTH);
}

/** For each region and class, from 0 to 1. */
export async function beliefsOf(head: Ridge, features: Matrix): Promise<Matrix> {
  const scores = await applyRidge(head, features);
  return { ...scores, data: scores.data.map((score) => Math.min(1, Math.max(0, score - NOISE))) };
}

function sharesOf(patches: Uint8Array, boxes: NumberedBox[], classCount: number): Matrix {
  const [shares, sizes] = [zeros(REGIONS_PER_IMAGE, classCount), countBy(patches, Number)];
  for (const [label, own] of group(boxes, (box) => box.class)) {
    for (const patch of new Set(own.flatMap((box) => patchesUnder(box, Math.sqrt(patches.length)))))
      rowOf(shares, patches[patch])[label] += 1 / (sizes.get(patches[patch]) ?? 1);
  }
  return shares;
}
