import { seeded } from '../../../main/compute/random';
import type { Beliefs } from '../../../main/selection/beliefs';
import type { Coverage } from '../../../main/selection/coverage/coverage';
import type { Selection } from '../../../main/selection/strategy';

/** The head's skill at which trust in it is none, and full. */
const TRUSTED_SKILL = { none: 0.5, full: 0.75 };
/** The scale of the Gumbel noise on the log of a gain, when there is no trust. */
const NOISE = 2;
const WORTH_A_NOTE = 0.5;

/**
 * Where features say little about classes, covering them biases a batch and gains nothing. As trust falls,
 * these factors level the gains and shuffle them, which leaves a random draw of sound and distinct items.
 */
export function gainNoise(
  coverage: Coverage,
  { presence }: Beliefs,
  skill: number,
  { seed, note }: Selection,
): Float32Array {
  const trust = Math.max(
    0,
    Math.min(1, (skill - TRUSTED_SKILL.none) / (TRUSTED_SKILL.full - TRUSTED_SKILL.none)),
  );
  if (trust < WORTH_A_NOTE) {
    note(
      'These features tell your classes apart poorly, so the ranking is largely a random draw of sound, distinct images.',
    );
  }
  const random = seeded(seed, 'hedges');
  const leastGain = 1e-6 / coverage.size;
  return presence.map((share, item) => {
    const levelling = share / (coverage.gainOf(item) + leastGain);
    return (levelling * (-Math.log(random() || Number.EPSILON)) ** -NOISE) ** (1 - trust);
  });
}
