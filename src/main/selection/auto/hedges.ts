import { seeded } from '../../compute/random';
import type { Coverage } from '../coverage/coverage';
import type { Selection } from '../strategy';
import type { Beliefs } from './beliefs';
import type { Projection } from './projection';

/** The scale of the Gumbel noise on the log of a gain, when there is no trust. */
const NOISE = 2;
const WORTH_A_NOTE = 0.5;

/**
 * Where features say little about classes, covering them biases a batch and gains nothing. As trust falls,
 * these factors level the gains and shuffle them, which leaves a random draw of sound and distinct items.
 */
export function hedgesAgainst(
  coverage: Coverage,
  { trust, presence }: Beliefs,
  { quality }: Projection,
  { seed, note }: Selection,
): Float32Array {
  if (trust < WORTH_A_NOTE) {
    note(
      'These features tell your classes apart poorly, so the ranking is largely a random draw of sound, distinct images.',
    );
  }
  const random = seeded(seed, 'hedges');
  const leastGain = 1e-6 / coverage.size;
  return presence.map((share, item) => {
    const levelling = (share * quality[item]) / (coverage.gainOf(item) + leastGain);
    return (levelling * (-Math.log(random() || Number.EPSILON)) ** -NOISE) ** (1 - trust);
  });
}
