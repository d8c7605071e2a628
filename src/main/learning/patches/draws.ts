import { bisectRight, cumsum } from 'd3-array';
import { integerBelow, type Random } from '../../compute/random';

/** Draws a kind by its count to this power, so that a rare one comes more often than it is there, and then one of that kind. */
export function balancedDraws<Value>(kinds: ArrayLike<Value>[], power: number, random: Random): () => Value {
  const ends = cumsum(kinds, ({ length }) => length && length ** power);
  return () => {
    const kind = kinds[bisectRight(ends, random() * ends[ends.length - 1])];
    return kind[integerBelow(kind.length, random)];
  };
}
