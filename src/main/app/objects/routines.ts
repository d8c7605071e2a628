import { projectRoutine } from '../../worker/project-routine';

export const objectScoring = projectRoutine(() => import('./worker/score-objects'), 'scoreObjects');
export const objectCurveFitting = projectRoutine(() => import('./worker/fit-object-curve'), 'fitObjectCurve');
export const objectGuessing = projectRoutine(() => import('./worker/guess-objects'), 'guessObjects');
export const quickObjectGuessing = projectRoutine(
  () => import('./worker/guess-objects'),
  'guessObjectsQuickly',
);
export const objectChecking = projectRoutine(() => import('./worker/check-objects'), 'checkObjects');
export const objectAuditPlanning = projectRoutine(() => import('./worker/freeze-objects'), 'freezeObjects');
export const objectWriting = projectRoutine(() => import('./worker/write-objects'), 'writeObjects');
export const objectModelWriting = projectRoutine(
  () => import('./worker/write-object-model'),
  'writeObjectModel',
);
