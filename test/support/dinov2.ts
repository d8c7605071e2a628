import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dinov2Weights } from '../../src/main/features/dinov2/install';
import { lacking } from './lacking';

/** Where this machine's user has them. Import this before the tests' own home takes the place of theirs. */
const WEIGHTS = dinov2Weights();

export function realWeights(skip) {
  if (!existsSync(WEIGHTS))
    skip(lacking('The tests of DINOv2 need its weights. Run "npx labelpick setup model".'));
  return WEIGHTS;
}

/** Puts them in the tests' own home, without the copy and the check that setting up makes. */
export function lendWeights(skip, home = process.env.LABELPICK_HOME) {
  const lent = join(home, WEIGHTS.slice(WEIGHTS.lastIndexOf('models')));
  if (existsSync(lent)) return;
  mkdirSync(dirname(lent), { recursive: true });
  symlinkSync(realWeights(skip), lent);
}
