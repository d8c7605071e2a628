import type { Random } from '../compute/random';
import { blurred, mapValues, withNoise } from './damage';
import type { Pixels } from './pixels';
import { qualityOf, type QualitySignals } from './quality';

/** Damage that moves one quality signal, by a strength from 0 to 1. */
interface Fault {
  signal: keyof QualitySignals;
  raises: boolean;
  apply: (pixels: Pixels, strength: number, random: Random) => Pixels | Promise<Pixels>;
}

const fadedTo = (level: number) => (pixels: Pixels, strength: number) =>
  mapValues(pixels, (value) => value + strength * (level - value));

const FAULTS = {
  blank: { signal: 'contrast', raises: false, apply: fadedTo(128) },
  noisy: {
    signal: 'noise',
    raises: true,
    apply: (pixels, strength, random) => withNoise(pixels, 1.5 * strength ** 2, random),
  },
  dark: { signal: 'highlights', raises: false, apply: fadedTo(0) },
  bright: { signal: 'shadows', raises: true, apply: fadedTo(255) },
  blurry: {
    signal: 'sharpness',
    raises: false,
    apply: (pixels, strength) => blurred(pixels, 0.15 * strength ** 2),
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
/** The worst first. */
export const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];

const HALVINGS = 5;

/** Damages an image until it is about as bad as another, whose signal was `level`. */
export async function spoilTo(
  pixels: Pixels,
  name: FaultName,
  level: number,
  random: Random,
): Promise<Pixels> {
  const { signal, raises, apply }: Fault = FAULTS[name];
  let [low, high] = [0, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const strength = (low + high) / 2;
    const isTooMild = qualityOf(await apply(pixels, strength, random))[signal] < level === raises;
    [low, high] = isTooMild ? [strength, high] : [low, strength];
  }
  return apply(pixels, (low + high) / 2, random);
}
