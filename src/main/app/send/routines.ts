import { projectRoutine } from '../../worker/project-routine';
import { routine } from '../../worker/routine';

export const imageWriting = routine(() => import('./worker/write-images'), 'writeImages');
export const featureWriting = projectRoutine(() => import('./worker/write-features'), 'writeFeatures');
export const datasetWriting = projectRoutine(() => import('./worker/write-dataset'), 'writeDataset');
