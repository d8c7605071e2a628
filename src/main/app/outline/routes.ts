import { requireSam } from '../../features/sam/install';
import { asProjectJob, type Routes } from '../routing/procedures';
import type { outlineContract } from './contract';
import { outlineBoxes } from './outline-boxes';
import { embedding, proposing } from './routines';

export const outlineRoutes: Routes<typeof outlineContract> = {
  prepareOutlines: asProjectJob(async ({ folder }, { id }, job) => {
    requireSam();
    await job.run(embedding, { project: folder, id });
    return null;
  }),
  proposeMask: asProjectJob(async ({ folder }, { id, prompt }, job) => {
    requireSam();
    return job.run(proposing, { project: folder, id, prompt });
  }),
  outlineBoxes: asProjectJob(outlineBoxes),
};
