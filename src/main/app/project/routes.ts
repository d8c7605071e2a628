import { TASK_NAMES, TASKS } from '../../../tasks';
import { inProject, type Routes } from '../routing/procedures';
import type { projectContract } from './contract';
import { createProject, rememberOpened } from './open';
import { statusOf } from './status';

export const projectRoutes: Routes<typeof projectContract> = {
  create: ({ context, input }) => createProject(context.engine, input.project),
  noteOpened: inProject(rememberOpened),
  status: inProject(statusOf),
  tasks: () => Object.fromEntries(TASK_NAMES.map((name) => [name, TASKS[name].title])),
};
