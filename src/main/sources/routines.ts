import { projectRoutine } from '../worker/project-routine';

export const fileInspection = projectRoutine(() => import('./reading/inspect-files'), 'fileChangesOf');
export const rowImport = projectRoutine(() => import('./features/import-features'), 'importRows');
