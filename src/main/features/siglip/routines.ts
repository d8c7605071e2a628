import { routine } from '../../worker/routine';

export const siglipWriting = routine(
  'write SigLIP',
  async () => (await import('./write-graphs')).writeGraphs,
);
