import { range, shuffler } from 'd3-array';
import { randomNormal } from 'd3-random';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { keyOf } from '../common/digest';

/** Uniform in [0, 1), like `Math.random`. */
export type Random = () => number;

/** Each purpose gets a stream of its own, so that a step answered from the cache cannot shift the next. */
export function seeded(seed: number, ...purpose: (string | number)[]): Random {
  const key = Buffer.from(keyOf(seed, ...purpose), 'hex');
  const generator = xoroshiro128plusFromState(range(4).map((word) => key.readInt32LE(4 * word)));
  return () => uniformFloat64(generator);
}

export function between(low: number, high: number, random: Random): number {
  return low + (high - low) * random();
}

export function integerBelow(limit: number, random: Random): number {
  return Math.floor(random() * limit);
}

export function shuffled<T>(values: Iterable<T>, random: Random): T[] {
  return shuffler(random)([...values]);
}

export function permutation(length: number, random: Random): number[] {
  return shuffled(range(length), random);
}

export function normals(length: number, deviation: number, random: Random): Float32Array {
  return Float32Array.from({ length }, randomNormal.source(random)(0, deviation));
}

/** All of `0 … length − 1` if they are at most `most`, and otherwise that many of them, in order. */
export function sampleOf(length: number, most: number, random: Random): number[] {
  if (length <= most) return range(length);
  const drawn = new Set<number>();
  while (drawn.size < most) drawn.add(integerBelow(length, random));
  return [...drawn].sort((a, b) => a - b);
}
