import { projectRoutine } from '../../worker/project-routine';

export const auditPlanning = projectRoutine(() => import('./worker/plan-audit'), 'freezeModel');
