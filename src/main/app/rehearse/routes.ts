import { asProjectJob, inProject, type Routes } from '../routing/procedures';
import type { rehearseContract } from './contract';
import { lastRehearsal, runRehearsal } from './rehearse';

export const rehearseRoutes: Routes<typeof rehearseContract> = {
  lastRehearsal: inProject(lastRehearsal),
  rehearse: asProjectJob(runRehearsal),
};
