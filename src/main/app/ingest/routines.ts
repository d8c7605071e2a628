import { routine } from '../../worker/routine';

export const indexing = routine('index', async () => (await import('./worker/index-folder')).indexFolder);
export const sampleUnpacking = routine(
  'unpack sample',
  async () => (await import('./worker/unpack-sample')).unpackSample,
);

const labels = () => import('./worker/read-labels');
export const listingCheck = routine('check listing', async () => (await labels()).checkListing);
export const tablePreviewing = routine('preview table', async () => (await labels()).previewTable);
export const folderReading = routine('read folder', async () => (await labels()).readFolder);
export const tableMatching = routine('match table', async () => (await labels()).matchTable);
export const unusedListing = routine('list unused', async () => (await labels()).listUnused);
export const copySearch = routine('search for copies', async () => (await labels()).searchForCopies);
export const predictionMatching = routine(
  'match predictions',
  async () => (await import('./worker/match-predictions')).matchPredictions,
);

const tables = () => import('./worker/join-table');
export const metadataCheck = routine('check metadata', async () => (await tables()).checkTable);
export const metadataJoining = routine('join metadata', async () => (await tables()).joinTable);
