import { routine } from '../../worker/routine';

export const indexing = routine(() => import('./worker/index-folder'), 'indexFolder');
export const sampleUnpacking = routine(() => import('./worker/unpack-sample'), 'unpackSample');

const labels = () => import('./worker/read-labels');
export const listingCheck = routine(labels, 'checkListing');
export const tablePreviewing = routine(labels, 'previewTable');
export const folderReading = routine(labels, 'readFolder');
export const tableMatching = routine(labels, 'matchTable');
export const unusedListing = routine(labels, 'listUnused');
export const copySearch = routine(labels, 'searchForCopies');
export const predictionMatching = routine(() => import('./worker/match-predictions'), 'matchPredictions');

const tables = () => import('./worker/join-table');
export const metadataCheck = routine(tables, 'checkTable');
export const metadataJoining = routine(tables, 'joinTable');
