import { maxIndex, sum } from 'd3-array';
import { addTo, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { integerBelow, type Random } from '../../compute/random';

/** A utility that depends on a set only through its size and the sum of its items' rows. */
export interface SummedUtility {
  embeddings: Matrix;
  /** The utility of one set a row, each of `size` items. It may overwrite `sums`. */
  ofSums(sums: Matrix, size: number): Promise<Float32Array>;
}

export interface GreedySettings {
  /** A block starts again from the empty set after this many picks. */
  picksPerRound: number;
  /** Each step tries (block size / picks per round)·ln(1/ε) random candidates. */
  epsilon: number;
  /** But no more than this, which in effect raises ε for a large block. */
  mostCandidates?: number;
}

export interface GreedyPick {
  index: number;
  gain: number;
}

interface Block {
  left: number[];
  sampleSize: number;
  sum: Float32Array;
  utility: number;
}

/**
 * Stochastic greedy (Mirzasoleiman et al. 2015) in every block at once, to the end of the pool.
 * Yields each step's picks, one a block, the largest gain first.
 */
export async function* stochasticGreedy(
  utility: SummedUtility,
  blockItems: number[][],
  { picksPerRound, epsilon, mostCandidates = Infinity }: GreedySettings,
  random: Random,
): AsyncGenerator<GreedyPick[]> {
  const width = utility.embeddings.columns;
  const [emptyUtility] = await utility.ofSums(zeros(1, width), 0);
  let blocks: Block[] = blockItems.map((items) => ({
    left: [...items],
    sampleSize: Math.min(mostCandidates, Math.ceil((items.length / picksPerRound) * Math.log(1 / epsilon))),
    sum: new Float32Array(width),
    utility: emptyUtility,
  }));
  const scratch = new Float32Array(sum(blocks, candidateCount) * width);

  for (let step = 0; blocks.length > 0; step++) {
    const size = (step % picksPerRound) + 1;
    for (const block of blocks) {
      if (size === 1) {
        block.sum.fill(0);
        block.utility = emptyUtility;
      }
      drawCandidates(block, random);
    }
    const utilities = await utility.ofSums(candidateSums(blocks, utility.embeddings, scratch), size);

    let start = 0;
    const picks = blocks.map((block) => {
      const own = utilities.subarray(start, start + candidateCount(block));
      start += own.length;
      return takeBest(block, own, utility.embeddings);
    });
    yield picks.sort((a, b) => b.gain - a.gain);
    blocks = blocks.filter(({ left }) => left.length > 0);
  }
}

function candidateCount({ left, sampleSize }: Block): number {
  return Math.min(sampleSize, left.length);
}

/** Moves a random sample to the front of the block: the first steps of a Fisher–Yates shuffle. */
function drawCandidates(block: Block, random: Random): void {
  const { left } = block;
  for (let place = 0; place < candidateCount(block); place++) {
    const other = place + integerBelow(left.length - place, random);
    [left[place], left[other]] = [left[other], left[place]];
  }
}

function candidateSums(blocks: Block[], { data, columns }: Matrix, scratch: Float32Array): Matrix {
  let written = 0;
  for (const block of blocks) {
    const running = block.sum;
    for (const item of block.left.slice(0, candidateCount(block))) {
      const row = item * columns;
      for (let i = 0; i < columns; i++) scratch[written++] = running[i] + data[row + i];
    }
  }
  return { rows: written / columns, columns, data: scratch.subarray(0, written) };
}

function takeBest(block: Block, utilities: Float32Array, embeddings: Matrix): GreedyPick {
  const best = maxIndex(utilities);
  const [index] = block.left.splice(best, 1);
  const gain = utilities[best] - block.utility;
  addTo(block.sum, rowOf(embeddings, index));
  block.utility = utilities[best];
  return { index, gain };
}
