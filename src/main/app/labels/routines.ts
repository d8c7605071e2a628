import { projectRoutine } from '../../worker/project-routine';

export const labelingOrder = projectRoutine(() => import('./worker/order-for-labeling'), 'orderForLabeling');
