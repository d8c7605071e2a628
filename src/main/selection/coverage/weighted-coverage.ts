import { seeded } from '../../compute/random';
import type { Selection } from '../strategy';
import { similarCells } from './cells';
import { Coverage, gaussian } from './coverage';
import { findNeighbours, type Neighbours } from './neighbours';
import type { Space } from './space';

/** The pool's neighbours, within blocks of the selection's size. */
export async function neighboursIn(space: Space, { blockSize, seed, work }: Selection): Promise<Neighbours> {
  return findNeighbours(space, await similarCells(space, blockSize, seeded(seed, 'cells'), work), work);
}

/** With a Gaussian kernel of the space's width. */
export function coverageOf(
  neighbours: Neighbours,
  { gaps, width }: Space & { width: number },
  weights: Float32Array,
): Coverage {
  return Coverage.of(neighbours, { gaps, weights, similarity: gaussian(width) });
}
