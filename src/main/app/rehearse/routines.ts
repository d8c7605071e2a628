import { projectRoutine } from '../../worker/project-routine';

export const rehearsal = projectRoutine(() => import('./worker/rehearse-on-labels'), 'rehearseOnLabels');
