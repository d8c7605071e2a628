import { TASK_NAMES, TASKS } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import { isAway } from '../../sources/presence';
import { isProject, projectFolder } from '../../store/project';
import { noteOpened } from '../../store/recent';
import { foldersInUse } from '../../store/sources';
import { inProject, type Routes } from '../routing/procedures';
import type { projectContract } from './contract';
import { statusOf } from './status';

export const projectRoutes: Routes<typeof projectContract> = {
  create({ context, input }) {
    const folder = projectFolder(input.project);
    if (isProject(folder))
      throw new UserError(`There is a project at ${folder} already. Open it, or choose another name.`);
    return statusOf(context.engine.openOrCreate(folder));
  },
  noteOpened: inProject(({ folder }) => {
    noteOpened(folder);
    return folder;
  }),
  status: inProject(statusOf),
  foldersAway: inProject(({ db }) => foldersInUse(db).filter(isAway)),
  tasks: () => Object.fromEntries(TASK_NAMES.map((name) => [name, TASKS[name].title])),
};
