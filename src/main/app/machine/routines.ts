import { routine } from '../../worker/routine';

export const deviceReport = routine(
  'device',
  async () => (await import('./worker/report-device')).reportDevice,
  { usesBackend: true },
);
