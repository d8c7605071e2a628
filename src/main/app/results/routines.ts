import { projectRoutine } from '../../worker/project-routine';

export const evaluating = projectRoutine(() => import('./worker/evaluate-model'), 'evaluate');
export const curveFitting = projectRoutine(() => import('./worker/fit-curve'), 'fitCurve');
export const guessing = projectRoutine(() => import('./worker/guess-items'), 'guessItems');
export const predictionWriting = projectRoutine(
  () => import('./worker/write-predictions'),
  'writePredictions',
);
export const modelWriting = projectRoutine(() => import('./worker/write-model'), 'writeModel');
