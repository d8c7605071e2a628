import type { TaskName } from '../../main/api/contract';
import type { TaskPage } from '../editors/task-page';

const PAGES = import.meta.glob<TaskPage>('../../tasks/*/page/index.tsx', { eager: true, import: 'page' });

export function pageOf(task: TaskName): TaskPage {
  return PAGES[`../../tasks/${task}/page/index.tsx`];
}
