import { asProjectJob, inProject, routesOf } from '../routing/procedures';
import { rehearseContract } from './contract';
import { lastRehearsal, runRehearsal } from './rehearse';

const api = routesOf(rehearseContract);

export const rehearseRoutes = {
  lastRehearsal: api.lastRehearsal.handler(inProject(lastRehearsal)),
  rehearse: api.rehearse.handler(asProjectJob(runRehearsal)),
};
