import { projectRoutine } from '../../worker/project-routine';

export const quickGuessing = projectRoutine(() => import('./worker/guess-quickly'), 'guessQuickly');
