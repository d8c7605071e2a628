import { routine } from '../../worker/routine';

export const indexing = routine(() => import('./worker/index-folder'), 'indexFolder');
export const sampleUnpacking = routine(() => import('./worker/unpack-sample'), 'unpackSample');

const labels = () => import('./worker/read-labels');
export const taskFinding = routine(labels, 'taskShownBy', { onlyReads: true });
export const tablePreviewing = routine(labels, 'previewTable', { onlyReads: true });
export const folderReading = routine(labels, 'readFolder');
export const tableMatching = routine(labels, 'matchTable', { onlyReads: true });
export const unusedListing = routine(labels, 'listUnused');
export const copySearch = routine(labels, 'searchForCopies');
export const predictionMatching = routine(() => import('./worker/match-predictions'), 'matchPredictions', {
  onlyReads: true,
});

const tables = () => import('./worker/join-table');
export const metadataCheck = routine(tables, 'checkTable', { onlyReads: true });
export const metadataJoining = routine(tables, 'joinTable', { onlyReads: true });
