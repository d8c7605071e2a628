// The cost model of Agarwal, Mujumdar, Gupta, Mehta (ICPR 2020): an image is quicker after a similar one.
import { range } from 'd3-array';
import type { Advance } from '../../common/control/work';
import { squaredDistance } from '../../compute/matrix';
import type { Costs } from './costs';

export interface Effort {
  /** What any image takes. */
  baseSeconds: number;
  /** What it takes on top when nothing like it came before. */
  extraSeconds: number;
}

/** In milliseconds. Two positions are unrelated when they are 1 or more apart. */
export function effortCosts(
  { baseSeconds, extraSeconds }: Effort,
  positions: Float32Array[],
): Required<Costs> {
  const [base, most] = [Math.round(1000 * baseSeconds), Math.round(1000 * extraSeconds)];
  return {
    own: () => base,
    switching: {
      most,
      between: (a, b) =>
        Math.round(most * Math.sqrt(Math.min(1, squaredDistance(positions[a], positions[b], 1)))),
    },
  };
}

/** For positions in the order of the work: the share of the extra time that each one takes. */
export function unfamiliarities(positions: Float32Array[]): number[] {
  return positions.map((position, turn) => {
    let least = 1;
    for (let earlier = 0; earlier < turn; earlier++)
      least = Math.min(least, squaredDistance(position, positions[earlier], least));
    return Math.sqrt(least);
  });
}

/** Prim's order of items numbered from 0. No other order costs less. */
export async function workOrder(
  count: number,
  { switching }: Required<Costs>,
  advance?: Advance,
): Promise<number[]> {
  const order = range(count);
  const cheapest = new Float64Array(count).fill(Infinity);
  for (let done = 1; done < count; done++) {
    let next = done;
    for (let place = done; place < count; place++) {
      const item = order[place];
      cheapest[item] = Math.min(cheapest[item], switching.between(order[done - 1], item));
      if (cheapest[item] < cheapest[order[next]]) next = place;
    }
    [order[done], order[next]] = [order[next], order[done]];
    await advance?.();
  }
  return order;
}
