import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../common/paths';
import { fillFolder } from '../common/staged-folder';
import { checkInputs, type Inputs } from './inputs';
import type { Job } from './tasks';

/** Unpacks the bundled images once, and says which project they belong in. */
export async function prepareSample(job: Job): Promise<{ project: string; inputs: Inputs }> {
  const images = join(homeFolder(), 'sample');
  if (!existsSync(images)) await fillFolder(images, (folder) => job.run('unpackSample', { folder }));
  return {
    project: join(homeFolder(), 'Fashion sample'),
    inputs: await checkInputs({ pool: join(images, 'pool'), labels: join(images, 'labeled') }),
  };
}
