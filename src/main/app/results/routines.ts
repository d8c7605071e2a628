import { routine } from '../../worker/routine';

export const evaluating = routine(() => import('./worker/evaluate-model'), 'evaluate');
export const curveFitting = routine(() => import('./worker/fit-curve'), 'fitCurve');
export const guessing = routine(() => import('./worker/guess-items'), 'guessItems');
export const auditPlanning = routine(() => import('./worker/plan-audit'), 'freezeModel');
export const predictionWriting = routine(() => import('./worker/write-predictions'), 'writePredictions');
export const modelWriting = routine(() => import('./worker/write-model'), 'writeModel');
