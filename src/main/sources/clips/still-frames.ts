import { groups, mean, sort } from 'd3-array';
import { frameAt } from '../../domain/items/frame';
import type { Item } from '../../domain/items/item';
import type { Cache } from '../../store/cache';
import { clipHashOf } from './clip-hash';

/** In levels of grey. A cell is the mean of hundreds of pixels, so noise moves it by less, and an animal in it by more. */
const MOST_CHANGE = 6;

/** The hashes of the frames that show nothing new since the last frame of their clip that did. */
export function stillFrames(items: Item[], cache: Cache): string[] {
  const frames = items.flatMap(({ path, hash }) => {
    const place = frameAt(path);
    return place ? { hash, time: place.time } : [];
  });
  return groups(frames, ({ hash }) => clipHashOf(hash)).flatMap(([, own]) => {
    let scene: Uint8Array | undefined;
    return [...new Set(sort(own, ({ time }) => time).map(({ hash }) => hash))].filter((hash) => {
      const sketch = cache.sketch(hash);
      const isStill = sketch && scene && areAlike(sketch, scene);
      if (!isStill) scene = sketch;
      return isStill;
    });
  });
}

/** A change of exposure moves all cells together, and shows nothing new. */
function areAlike(a: Uint8Array, b: Uint8Array): boolean {
  const changes = Array.from(a, (grey, cell) => grey - b[cell]);
  const exposure = mean(changes) ?? 0;
  return changes.every((change) => Math.abs(change - exposure) <= MOST_CHANGE);
}
