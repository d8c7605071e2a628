import { squaredDistance } from '../../compute/matrix';

/** Two images nearer than this are near duplicates, unless the user moves it. */
export const SAME_PICTURE = 0.05;

/** A pool that is mostly copies has a kernel width near nothing, which would hide those very copies. */
export function unitFor(width: number): number {
  return Math.max(0.25, width);
}

/**
 * Features put different photos of one thing close together, and sketches different things of one shape. Only
 * the same picture is close in both, so this is the geometric mean of the two distances. It stays above half the
 * sketches', since damage can make the features of different pictures all but equal.
 * `byFeatures` is in the unit above. The sketches are those of `sketchDirections`.
 */
export function pictureDistance(byFeatures: number, a: Float32Array, b: Float32Array): number {
  if (![a, b].every((sketch) => sketch.some(Boolean))) return Infinity;
  const apart = squaredDistance(a, b);
  return Math.max(apart / 2, Math.sqrt(apart * Math.max(0, byFeatures)));
}
