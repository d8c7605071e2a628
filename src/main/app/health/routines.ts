import { routine } from '../../worker/routine';

export const surveying = routine(() => import('./worker/survey-pool'), 'surveyPool');
export const mapping = routine(() => import('./worker/map-pool'), 'mapPool');
