import { routine } from '../../worker/routine';

export const rehearsal = routine(
  'rehearse',
  async () => (await import('./worker/rehearse-on-labels')).rehearseOnLabels,
  { usesBackend: true },
);
