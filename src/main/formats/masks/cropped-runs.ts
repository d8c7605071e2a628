// A mask as CVAT and labelme have it: the rows of the box around it.
import type { Box } from '../../domain/labels/box';
import type { Mask, MaskSize } from '../../domain/labels/mask';
import {
  boundsOfMask,
  edgesOf,
  forEachSpan,
  maskOf,
  runsOf,
  sortedEdges,
  transposed,
} from '../../domain/labels/run-lengths';
import type { Size } from '../boxes/place';

/** `runs` are off and on in turn. Undefined unless they fill the box, which is in whole pixels. What is outside the image is cut off. */
export function maskOfCrop(runs: number[], box: Box, image: Size): Mask | undefined {
  const isWhole = [...runs, box.width, box.height].every((length) => Number.isInteger(length) && length >= 0);
  if (!isWhole || runs.reduce((total, run) => total + run, 0) !== box.width * box.height) return undefined;
  if (box.width > 2 * image.width || box.height > 2 * image.height) return undefined;
  const places: number[] = [];
  const within = (value: number, most: number): number => Math.min(most, Math.max(0, Math.round(value)));
  forEachSpan(edgesOf({ size: [box.width, box.height], counts: runs }), box.width, (row, left, right) => {
    const y = Math.round(box.y) + row;
    if (y >= 0 && y < image.height)
      places.push(...[left, right].map((column) => y * image.width + within(box.x + column, image.width)));
  });
  return maskOf(transposed(sortedEdges(places), [image.width, image.height]), [image.height, image.width]);
}

export function cropOf(mask: Mask): { runs: number[]; box: Box } {
  const [box, places] = [boundsOfMask(mask), [] as number[]];
  forEachSpan(transposed(edgesOf(mask), mask.size), mask.size[1], (row, left, right) =>
    places.push(...[left, right].map((column) => (row - box.y) * box.width + column - box.x)),
  );
  const size: MaskSize = [box.width, box.height];
  return { runs: runsOf(maskOf(sortedEdges(places), size)), box };
}
