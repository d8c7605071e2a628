import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { UserError } from '../common/errors';
import { PROJECT_EXTENSION } from '../common/paths';
import type { Cache } from './cache';
import { CACHE, openCache } from './cache-file';
import { isDamage, openDatabase, type Database } from './database';
import { PROJECT_MIGRATIONS } from './project-schema';

const DATABASE = 'project.db';

/** `birds` and `birds.labelpick` name the same project. A project's folder may be renamed freely. */
export function projectFolder(name: string): string {
  const path = resolve(name);
  return path.endsWith(PROJECT_EXTENSION) || isProject(path) ? path : path + PROJECT_EXTENSION;
}

export function isProject(folder: string): boolean {
  return existsSync(join(folder, DATABASE));
}

export function projectName(folder: string): string {
  return basename(folder, PROJECT_EXTENSION);
}

export class Project {
  /** Labels, decisions and batches: irreplaceable. */
  readonly db: Database;
  readonly cache: Cache;
  private readonly identity: string;

  private constructor(readonly folder: string) {
    this.db = openProjectDatabase(join(folder, DATABASE));
    try {
      this.cache = openCache(folder);
    } catch (error) {
      this.db.close();
      throw error;
    }
    this.identity = identityOf(folder);
  }

  static open(name: string): Project {
    const folder = projectFolder(name);
    if (!isProject(folder)) {
      throw new UserError(
        `There is no project at ${folder}. Check the name, or start one with "labelpick add".`,
      );
    }
    return new Project(folder);
  }

  static openOrCreate(name: string): Project {
    const folder = projectFolder(name);
    mkdirSync(folder, { recursive: true });
    return new Project(folder);
  }

  /** Lends the project to `use`, and closes it however that ends. */
  static async with<Result>(name: string, use: (project: Project) => Promise<Result>): Promise<Result> {
    const project = Project.open(name);
    try {
      return await use(project);
    } finally {
      project.close();
    }
  }

  /** False once its files were moved, deleted or replaced: what is written to them then would be lost. */
  isInPlace(): boolean {
    return identityOf(this.folder) === this.identity;
  }

  close(): void {
    this.db.close();
    this.cache.close();
  }
}

function identityOf(folder: string): string {
  return [DATABASE, CACHE].map((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.ino).join();
}

function openProjectDatabase(file: string): Database {
  try {
    const db = openDatabase(file, PROJECT_MIGRATIONS, { backUp: true });
    // WAL's default may forget the last commits when the power fails.
    db.pragma('synchronous = FULL');
    return db;
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new UserError(`${file} is damaged. Restore it from a backup.`, { cause: error });
  }
}
