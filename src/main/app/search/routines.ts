import { routine } from '../../worker/routine';

export const shortlisting = routine(
  'shortlist',
  async () => (await import('./worker/resident-index')).shortlistFor,
  { isResident: true },
);
export const wordMapFitting = routine(
  'fit word map',
  async () => (await import('./worker/fit-word-map')).fitProjectsWordMap,
  { usesBackend: true },
);
export const exactScoring = routine(
  'score exactly',
  async () => (await import('./worker/exact-scores')).scoreShortlist,
);
