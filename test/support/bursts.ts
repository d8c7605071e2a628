import { range } from 'd3-array';
import { fromRows, rowOf } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { clouds } from './numbers';

/** Frames of one thing after another. They drift too far to be near-copies, and a thing's class is hard to tell. */
export function framesOfThings(things, frames, classCount = 6) {
  const { features, targets } = clouds(things, 48, classCount, 2);
  const random = seeded(0, 'frames');
  const rows = range(things).flatMap((thing) => {
    const look = normals(48, 1.2 / Math.sqrt(48), random).map(
      (value, i) => value + rowOf(features, thing)[i],
    );
    return range(frames).map(() =>
      normals(48, 0.6 / Math.sqrt(48), random).map((value, i) => value + look[i]),
    );
  });
  return {
    features: fromRows(rows),
    targets: rows.map((_, row) => targets[Math.floor(row / frames)]),
    classes: rows.map((_, row) => targets[Math.floor(row / frames)][0]),
    classCount,
  };
}
