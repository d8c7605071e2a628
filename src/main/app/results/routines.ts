import { routine } from '../../worker/routine';

const usesBackend = true;

export const evaluating = routine(
  'evaluate',
  async () => (await import('./worker/evaluate-model')).evaluate,
  { usesBackend },
);

export const curveFitting = routine(
  'fit the curve',
  async () => (await import('./worker/fit-curve')).fitCurve,
  { usesBackend },
);

export const guessing = routine('guess', async () => (await import('./worker/guess-items')).guessItems, {
  usesBackend,
});

export const auditPlanning = routine(
  'plan an audit',
  async () => (await import('./worker/plan-audit')).freezeModel,
  { usesBackend },
);

export const predictionWriting = routine(
  'write predictions',
  async () => (await import('./worker/write-predictions')).writePredictions,
  { usesBackend },
);

export const modelWriting = routine(
  'write the model',
  async () => (await import('./worker/write-model')).writeModel,
  { usesBackend },
);
