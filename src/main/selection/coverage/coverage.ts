import { dot } from '../../compute/matrix';
import type { Neighbours } from './neighbours';

/** For each candidate, the items that it would cover, and how well. Its part begins at `starts[candidate]`. */
interface Reaches {
  starts: Uint32Array;
  items: Int32Array;
  similarities: Float32Array;
}

interface Terms {
  gaps: Float32Array;
  weights: Float32Array;
  similarity: (distance: number) => number;
  /** Where the items are parts, such as regions, and the candidates are what they are parts of. */
  wholes?: { count: number; of: Int32Array };
}

type Nearest = Pick<Neighbours, 'items' | 'distances' | 'most'>;

/** Facility location's utility: the sum over items of their weight times their similarity to the best pick. */
export class Coverage {
  private constructor(
    private readonly reaches: Reaches,
    /** They sum to 1. */
    private readonly weights: Float32Array,
    private readonly covers: Float32Array,
    public utility: number,
  ) {}

  /** `similarity` falls from 1 with distance. `gaps` are the distances to what is covered already. */
  static of(neighbours: Neighbours, { gaps, weights, similarity, wholes }: Terms): Coverage {
    const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    const [shares, covers] = [weights.map((weight) => weight / total), gaps.map(similarity)];
    const reaches = wholes
      ? transposed(byWholes(neighbours, wholes.of), wholes.count, similarity)
      : transposed(neighbours, gaps.length, similarity);
    return new Coverage(reaches, shares, covers, dot(shares, covers));
  }

  /** How many candidates there are. */
  get size(): number {
    return this.reaches.starts.length - 1;
  }

  /** What is still to be gained on one item. */
  lackOf(item: number): number {
    return this.weights[item] * (1 - this.covers[item]);
  }

  reachOf(candidate: number): Int32Array {
    const { starts, items } = this.reaches;
    return items.subarray(starts[candidate], starts[candidate + 1]);
  }

  gainOf(candidate: number): number {
    const { weights, covers } = this;
    const { starts, items, similarities } = this.reaches;
    let gain = 0;
    for (let place = starts[candidate]; place < starts[candidate + 1]; place++) {
      const improvement = similarities[place] - covers[items[place]];
      if (improvement > 0) gain += weights[items[place]] * improvement;
    }
    return gain;
  }

  /** Returns the gain. */
  add(candidate: number): number {
    const gain = this.gainOf(candidate);
    const { starts, items, similarities } = this.reaches;
    for (let place = starts[candidate]; place < starts[candidate + 1]; place++) {
      this.covers[items[place]] = Math.max(this.covers[items[place]], similarities[place]);
    }
    this.utility += gain;
    return gain;
  }

  copy(): Coverage {
    return new Coverage(this.reaches, this.weights, this.covers.slice(), this.utility);
  }
}

export function gaussian(width: number): (distance: number) => number {
  return (distance) => Math.exp(-Math.max(0, distance) / width);
}

/** An item's neighbours become their wholes. Of two parts of one whole, only the nearer counts. */
function byWholes({ items: parts, distances, most }: Nearest, wholeOf: Int32Array): Nearest {
  const items = parts.map((part) => (part < 0 ? part : wholeOf[part]));
  for (let start = 0; start < items.length; start += most) {
    for (let place = start; place < start + most; place++) {
      for (let other = start; other < place && items[place] >= 0; other++)
        if (items[other] === items[place]) items[distances[other] > distances[place] ? other : place] = -1;
    }
  }
  return { items, distances, most };
}

function transposed(
  { items, distances, most }: Nearest,
  size: number,
  similarity: (distance: number) => number,
): Reaches {
  const starts = new Uint32Array(size + 1);
  for (let place = 0; place < items.length; place++) if (items[place] >= 0) starts[items[place] + 1]++;
  for (let candidate = 0; candidate < size; candidate++) starts[candidate + 1] += starts[candidate];

  const reaches = {
    starts,
    items: new Int32Array(starts[size]),
    similarities: new Float32Array(starts[size]),
  };
  const ends = starts.slice();
  for (let place = 0; place < items.length; place++) {
    if (items[place] < 0) continue;
    const end = ends[items[place]]++;
    reaches.items[end] = Math.floor(place / most);
    reaches.similarities[end] = similarity(distances[place]);
  }
  return reaches;
}
