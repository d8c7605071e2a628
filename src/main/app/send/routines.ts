import { routine } from '../../worker/routine';

export const packing = routine('pack', async () => (await import('./worker/pack-images')).packImages);
