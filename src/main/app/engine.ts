import { keyOf } from '../common/digest';
import { noteAbsences } from '../sources/presence';
import { Project, projectFolder } from '../store/project';
import { Workers } from '../worker/workers';
import { settled } from './send/departure';

const KEY_LENGTH = 16;

export function projectKey(folder: string): string {
  return keyOf(folder).slice(0, KEY_LENGTH);
}

/** What calls to the API share: the open projects, and the workers. */
export class Engine {
  readonly workers = new Workers(
    (folder, cause) => this.withKey(projectKey(folder))?.discardCacheIfDamaged(cause) ?? false,
  );
  private readonly projects = new Map<string, Project>();

  open(name: string): Project {
    return this.keep(name, (folder) => Project.open(folder));
  }

  openOrCreate(name: string): Project {
    return this.keep(name, (folder) => Project.openOrCreate(folder));
  }

  withKey(key: string): Project | undefined {
    return this.projects.get(key);
  }

  close(): void {
    this.workers.close();
    for (const project of this.projects.values()) project.close();
    this.projects.clear();
  }

  private keep(name: string, open: (folder: string) => Project): Project {
    const folder = projectFolder(name);
    const key = projectKey(folder);
    const kept = this.projects.get(key);
    if (kept?.isInPlace()) return upToDate(kept);
    this.projects.delete(key);
    kept?.close();
    const project = open(folder);
    this.projects.set(key, project);
    return upToDate(project);
  }
}

/** A disk can come or go between any two calls. */
function upToDate(project: Project): Project {
  noteAbsences(project.db);
  return settled(project);
}
