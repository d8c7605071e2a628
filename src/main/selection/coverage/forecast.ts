import { permutation, seeded } from '../../compute/random';
import type { Picks, Scored } from '../strategy';
import type { Coverage } from './coverage';

/** Adds to each pick the coverage that the ranking has reached, and that of a random batch as large. */
export async function* withForecasts(order: Picks, start: Coverage, seed: number): AsyncGenerator<Scored> {
  const [ranked, random] = [start.copy(), start.copy()];
  const draws = permutation(start.size, seeded(seed, 'forecast'));
  let rank = 0;
  for await (const pick of order) {
    ranked.add(pick.index);
    random.add(draws[rank++]);
    yield {
      ...pick,
      forecast: { utility: ranked.utility, randomUtility: random.utility, extrapolated: false },
    };
  }
}
