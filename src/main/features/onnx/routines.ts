import { routine } from '../../worker/routine';

export const describing = routine('describe', async () => (await import('./describe-images')).describeImages);
