import { UserError } from '../../common/messages/errors';
import { isProject, projectFolder, projectName, type Project } from '../../store/project';
import { noteOpened, recentProjects } from '../../store/recent';
import type { Engine } from '../engine';
import type { Status } from './contract';
import { statusOf } from './status';

export function createProject(engine: Engine, name: string): Status {
  const folder = projectFolder(name);
  if (isProject(folder))
    throw new UserError(`There is a project at ${folder} already. Open it, or choose another name.`);
  return statusOf(engine.openOrCreate(folder));
}

export function rememberOpened({ folder }: Project): string {
  noteOpened(folder);
  return folder;
}

export function listRecent(): { project: string; name: string; openedAt: string }[] {
  return recentProjects().map(({ folder, openedAt }) => ({
    project: folder,
    name: projectName(folder),
    openedAt,
  }));
}
