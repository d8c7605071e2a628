import { routine } from '../../worker/routine';

export const describing = routine('describe', async () => (await import('./image-model')).describeImages);
