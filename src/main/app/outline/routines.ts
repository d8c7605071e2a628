import { projectRoutine } from '../../worker/project-routine';

export const embedding = projectRoutine(() => import('./worker/embeddings'), 'embedItem');
export const proposing = projectRoutine(() => import('./worker/propose'), 'proposeFor', { isResident: true });
export const boxOutlining = projectRoutine(() => import('./worker/outline-labels'), 'outlineLabels');
