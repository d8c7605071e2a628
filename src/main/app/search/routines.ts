import { routine } from '../../worker/routine';

export const shortlisting = routine(() => import('./worker/resident-index'), 'shortlistFor', {
  isResident: true,
});
export const wordMapFitting = routine(() => import('./worker/fit-word-map'), 'fitProjectsWordMap');
export const exactScoring = routine(() => import('./worker/exact-scores'), 'scoreShortlist');
