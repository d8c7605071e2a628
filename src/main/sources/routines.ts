import { routine } from '../worker/routine';

export const fileInspection = routine(() => import('./reading/inspect-files'), 'inspectFiles');
export const rowImport = routine(() => import('./features/import-features'), 'importRows');
