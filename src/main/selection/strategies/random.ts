import { permutation, seeded } from '../../compute/random';
import type { Strategy } from '../strategy';

/** The baseline: every order is as likely as any other. */
export const random: Strategy = ({ pool, seed }) =>
  Promise.resolve(permutation(pool.size, seeded(seed, 'random')).map((index) => ({ index })));
