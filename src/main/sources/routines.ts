import { routine } from '../worker/routine';

export const fileInspection = routine(() => import('./reading/inspect-files'), 'inspectFiles');
export const rowImport = routine(() => import('./reading/import-features'), 'importRows');
