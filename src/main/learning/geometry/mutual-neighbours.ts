import { range } from 'd3-array';
import { directionsOf, rowOf, type Matrix } from '../../compute/matrix';
import { mapCosines } from './directions';

const NEAREST = { own: 3, theirs: 10 };

/**
 * Pairs of rows of which the second is among the first's very nearest, and has the first among its own nearest. An odd
 * row has none, and so joins no two classes. It compares all rows with all.
 */
export async function mutualNeighbours(features: Matrix, centre: Float32Array): Promise<[number, number][]> {
  const others = directionsOf(features, centre);
  const cosines = await mapCosines({ features, centre, others }, features.rows, (all) => all);
  const nearest = range(features.rows).map((row) => highestBut(rowOf(cosines, row), row));
  return nearest.flatMap((own, row) =>
    own
      .slice(0, NEAREST.own)
      .flatMap((other): [number, number][] => (nearest[other].includes(row) ? [[row, other]] : [])),
  );
}

/** Their places, the highest first. */
function highestBut(values: Float32Array, passedOver: number): number[] {
  const best: number[] = [];
  let bar = -Infinity;
  for (let place = 0; place < values.length; place++) {
    if (values[place] <= bar || place === passedOver) continue;
    best.splice(best.findLastIndex((other) => values[other] >= values[place]) + 1, 0, place);
    if (best.length > NEAREST.theirs) best.pop();
    if (best.length === NEAREST.theirs) bar = values[best[best.length - 1]];
  }
  return best;
}
