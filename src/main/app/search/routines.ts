import { projectRoutine } from '../../worker/project-routine';

export const shortlisting = projectRoutine(() => import('./worker/resident-index'), 'shortlistFor', {
  isResident: true,
});
export const wordMapFitting = projectRoutine(() => import('./worker/fit-word-map'), 'fitProjectsWordMap');
export const exactScoring = projectRoutine(() => import('./worker/exact-scores'), 'scoreShortlist');
