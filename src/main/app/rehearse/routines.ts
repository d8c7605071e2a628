import { routine } from '../../worker/routine';

export const rehearsal = routine(() => import('./worker/rehearse-on-labels'), 'rehearseOnLabels');
