import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../../common/paths';
import { fillFolder } from '../../common/staged-folder';
import type { Status } from '../../domain/status';
import type { Job } from '../../worker/routine';
import type { Engine } from '../engine';
import { addToProject } from './add';
import { sampleUnpacking } from './routines';

/** Unpacks the bundled images once, and makes a project of them. */
export async function openSample(engine: Engine, job: Job): Promise<Status> {
  const images = join(homeFolder(), 'sample');
  if (!existsSync(images)) await fillFolder(images, (folder) => job.run(sampleUnpacking, { folder }));
  return addToProject(
    engine,
    {
      project: join(homeFolder(), 'Fashion sample'),
      pool: join(images, 'pool'),
      labels: join(images, 'labeled'),
    },
    job,
  );
}
