import { projectRoutine } from '../../worker/project-routine';
import { routine } from '../../worker/routine';

export const indexing = projectRoutine(() => import('./worker/index-folder'), 'indexFolder');
export const sampleUnpacking = routine(() => import('./worker/unpack-sample'), 'unpackSample');

const labels = () => import('./worker/read-labels');
export const taskFinding = routine(labels, 'taskShownBy', { onlyReads: true });
export const tablePreviewing = projectRoutine(labels, 'previewTable', { onlyReads: true });
export const unusedListing = projectRoutine(labels, 'listUnused');
export const copySearch = projectRoutine(labels, 'searchForCopies');
const saving = () => import('./worker/save-labels');
export const tableSaving = projectRoutine(saving, 'saveTable', { onlyReads: true });
export const folderSaving = projectRoutine(saving, 'saveFolder', { onlyReads: true });

const predictions = () => import('./worker/save-predictions');
export const predictionSaving = projectRoutine(predictions, 'savePredictions', { onlyReads: true });

const tables = () => import('./worker/join-table');
export const metadataCheck = routine(tables, 'checkTable', { onlyReads: true });
export const metadataJoining = projectRoutine(tables, 'joinTable', { onlyReads: true });
