// Whether a file that has changed still shows its picture.
import { range } from 'd3-array';
import type { PictureEdit } from '../domain/items/item';
import type { Cache } from '../store/cache';

/** In levels of grey. Saving again or scaling moves a sketch's cells by about one. */
const MOST_MEAN_DIFFERENCE = 3;
const MOST_DIFFERENCE = 10;

/** Undefined if the cache has no sketch of one of them. */
export function editBetween(cache: Cache, hashes: [string, string]): PictureEdit | undefined {
  const [a, b] = hashes.map((hash) => cache.sketch(hash));
  if (!a || !b) return undefined;
  if (areClose(a, b)) return 'resaved';
  return orientationsOf(b).some((turned) => areClose(a, turned)) ? 'turned' : 'replaced';
}

function areClose(a: Uint8Array, b: Uint8Array): boolean {
  const differences = Array.from(a, (grey, cell) => Math.abs(grey - b[cell]));
  return (
    Math.hypot(...differences) <= MOST_MEAN_DIFFERENCE * Math.sqrt(a.length) &&
    Math.max(...differences) <= MOST_DIFFERENCE
  );
}

/** The four turns of a square, each also mirrored. */
function orientationsOf(sketch: Uint8Array): Uint8Array[] {
  const side = Math.sqrt(sketch.length);
  return range(8).map((way) =>
    sketch.map((_, cell) => {
      const [x, y] = [cell % side, Math.floor(cell / side)].map((at, axis) =>
        way & (1 << axis) ? side - 1 - at : at,
      );
      return sketch[way & 4 ? x * side + y : y * side + x];
    }),
  );
}
