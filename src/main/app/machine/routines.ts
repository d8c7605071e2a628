import { routine } from '../../worker/routine';

export const deviceReport = routine(() => import('./worker/report-device'), 'reportDevice');
