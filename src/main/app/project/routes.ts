import { TASK_NAMES, TASKS } from '../../../tasks';
import { inProject, routesOf } from '../routing/procedures';
import { projectContract } from './contract';
import { createProject, rememberOpened } from './open';
import { statusOf } from './status';

const api = routesOf(projectContract);

export const projectRoutes = {
  create: api.create.handler(({ context, input }) => createProject(context.engine, input.project)),
  noteOpened: api.noteOpened.handler(inProject(rememberOpened)),
  status: api.status.handler(inProject(statusOf)),
  tasks: api.tasks.handler(() => Object.fromEntries(TASK_NAMES.map((name) => [name, TASKS[name].title]))),
};
