import { projectRoutine } from '../../worker/project-routine';

export const burstSearch = projectRoutine(() => import('./worker/group-items'), 'groupItems');
