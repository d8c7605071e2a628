import { routine } from '../../worker/routine';

export const labelingOrder = routine(() => import('./worker/order-for-labeling'), 'orderForLabeling');
