import { routine } from '../worker/routine';

export const fileInspection = routine(
  'inspect files',
  async () => (await import('./reading/inspect-files')).inspectFiles,
);
export const rowImport = routine(
  'import rows',
  async () => (await import('./reading/import-features')).importRows,
);
