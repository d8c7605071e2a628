import { median, quantile } from 'd3-array';
import { PATCH_SIDE, type PatchGrid } from '../../compute/patch-tokens';

/** In patches, as the root of their count. They are few, so that more labels seldom make all tokens stale. */
const SIDES = [24, 32, 48, 64];
/** Attention takes time by the square of a tile's patches. */
const LONGEST_TILE = 44;
/** An image gains a little from being enlarged, and then no more. */
const MOST_ENLARGED = 1.25;
const SMALL_SHARE = 0.25;
/** In powers of two. */
const [ASPECT_STEP, WIDEST] = [0.2, 3];

interface Measured {
  width: number;
  height: number;
  /** For each of its objects, how many patches the image's side needs for that to be seen. */
  needs: number[];
}

/** The fewest patches that show all but the smallest objects, in the usual proportions of the images. */
export function chooseGrid(images: Measured[]): PatchGrid {
  const needs = images.flatMap((image) => image.needs);
  const needed = quantile(needs, 1 - SMALL_SHARE) ?? 0;
  const own = (median(images, ({ width, height }) => Math.sqrt(width * height)) ?? 0) / PATCH_SIDE;
  const sides = SIDES.filter((side, place) => place === 0 || side <= MOST_ENLARGED * own);
  const side = sides.find((one) => one >= needed) ?? sides[sides.length - 1];

  const aspect = median(images, ({ width, height }) => Math.log2(width / height)) ?? 0;
  const stretch =
    2 ** (Math.max(-WIDEST, Math.min(WIDEST, Math.round(aspect / ASPECT_STEP) * ASPECT_STEP)) / 2);
  const [[columns, across], [rows, down]] = [side * stretch, side / stretch].map((length) => {
    const tiles = Math.ceil(length / LONGEST_TILE);
    return [tiles * Math.round(length / tiles), tiles];
  });
  return { columns, rows, across, down };
}
