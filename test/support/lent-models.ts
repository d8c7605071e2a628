import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { SAM, SIGLIP } from '../../src/main/domain/machine/model';
import { lacking } from './lacking';

/** Returns the link that lends this machine's user's copy to a test's home. */
function lend(name, file, cure, home, skip) {
  const [own, lent] = [envPaths('labelpick', { suffix: '' }).data, home].map((root) =>
    join(root, 'models', name),
  );
  if (!existsSync(join(own, file))) skip(lacking(cure));
  mkdirSync(dirname(lent), { recursive: true });
  if (!existsSync(lent)) symlinkSync(own, lent, 'junction');
  return lent;
}

export const lendSiglip = (home, skip) =>
  lend(
    SIGLIP.name,
    'text.onnx',
    'The tests of search need SigLIP. Run "npx labelpick setup search".',
    home,
    skip,
  );

export const lendSam = (home, skip) =>
  lend(SAM.name, 'decoder.onnx', 'The tests of masks need SAM. Run "npx labelpick setup masks".', home, skip);
