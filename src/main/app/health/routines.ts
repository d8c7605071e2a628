import { routine } from '../../worker/routine';

export const surveying = routine('survey', async () => (await import('./worker/survey-pool')).surveyPool, {
  usesBackend: true,
});
export const mapping = routine('map', async () => (await import('./worker/map-pool')).mapPool, {
  usesBackend: true,
});
