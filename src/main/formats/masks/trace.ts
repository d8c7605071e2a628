// From a mask to polygons, for a format that has no pixels.
import { least, range } from 'd3-array';
import { contours } from 'd3-contour';
import simplify from 'simplify-js';
import type { Point } from '../../domain/labels/box';
import { coarsened } from '../../domain/labels/coverings';
import type { Mask } from '../../domain/labels/mask';
import { boundsOfMask, edgesOf, forEachSpan } from '../../domain/labels/run-lengths';

/** Twice what trainers of outlines see. */
const LONGEST_SIDE = 1280;
/** In pixels. It is too little to pass the middle of one. */
const TOLERANCE = 0.3;

/** A polygon for each piece, in shares. It reaches into each hole by a cut with no width. */
export function traced(whole: Mask): number[][] {
  const { mask } = coarsened({ mask: whole, box: boundsOfMask(whole) }, LONGEST_SIDE);
  const [{ x, y, width, height }, [down, across]] = [boundsOfMask(mask), mask.size];
  const values = Array<number>(width * height).fill(0);
  forEachSpan(edgesOf(mask), down, (column, top, bottom) => {
    for (let row = top; row < bottom; row++) values[(row - y) * width + column - x] = 1;
  });
  const { coordinates } = contours().size([width, height]).smooth(false).contour(values, 0.5);
  return coordinates.map((rings) =>
    rings
      .map((ring) => simplified(ring as Point[]))
      .reduce(withHole)
      .flatMap(([left, top]) => [(left + x) / across, (top + y) / down]),
  );
}

/** Its last point is its first. */
function simplified(ring: Point[]): Point[] {
  return simplify(
    ring.map(([x, y]) => ({ x, y })),
    TOLERANCE,
    true,
  ).map(({ x, y }) => [x, y]);
}

function withHole(outer: Point[], hole: Point[]): Point[] {
  const [[x, y]] = hole;
  const nearest =
    least(range(outer.length), (place) => Math.hypot(outer[place][0] - x, outer[place][1] - y)) ?? 0;
  return [...outer.slice(0, nearest + 1), ...hole, ...outer.slice(nearest)];
}
