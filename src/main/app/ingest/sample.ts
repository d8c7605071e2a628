import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../../common/files/paths';
import { fillFolder } from '../../common/files/staged-folder';
import type { Job } from '../../worker/routine';
import type { Engine } from '../engine';
import type { Status } from '../project/contract';
import { addToProject } from './add';
import { sampleUnpacking } from './routines';
import { sampleFolder } from './sample-answers';

/** Unpacks the bundled images once, and makes a project of them. */
export async function openSample(engine: Engine, job: Job): Promise<Status> {
  const images = sampleFolder();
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
