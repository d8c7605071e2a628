import { permutation, type Random } from '../../compute/random';

/** Deals the pool into the fewest random blocks of at most `blockSize`. Their sizes differ by one at most. */
export function randomBlocks(poolSize: number, blockSize: number, random: Random): number[][] {
  const blocks = Array.from({ length: Math.ceil(poolSize / blockSize) }, (): number[] => []);
  permutation(poolSize, random).forEach((item, place) => blocks[place % blocks.length].push(item));
  return blocks;
}
