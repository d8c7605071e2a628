import { projectRoutine } from '../../worker/project-routine';

export const surveying = projectRoutine(() => import('./worker/survey-pool'), 'surveyPool');
export const mapping = projectRoutine(() => import('./worker/map-pool'), 'mapPool');
