import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { PROJECT_EXTENSION } from '../common/files/paths';
import { UserError } from '../common/messages/errors';
import type { Cache } from './cache';
import { CACHE, discardCacheUnlessSound, openCache } from './cache-file';
import { isDamage, openDatabase, type Database } from './database';
import { requireSafeDisk } from './journal';
import { FORMAT_1 } from './migrations/format-1';
import { toFormat2 } from './migrations/format-2';
import { toFormat3 } from './migrations/format-3';

const DATABASE = 'project.db';
/** Numbered by their place. A released migration never changes; add another. */
const MIGRATIONS = [FORMAT_1, toFormat2, toFormat3];

/** `birds` and `birds.labelpick` name the same project. A project's folder may be renamed freely. */
export function projectFolder(name: string): string {
  const path = resolve(name);
  return path.endsWith(PROJECT_EXTENSION) || isProject(path) ? path : path + PROJECT_EXTENSION;
}

export function isProject(folder: string): boolean {
  return existsSync(join(folder, DATABASE));
}

/** One of a project's databases, with their journals and backups, or its lock. */
export function isProjectFile(path: string): boolean {
  return /^((project|cache)\.db($|[-.])|job\.lock$)/i.test(basename(path)) && isProject(dirname(path));
}

export function projectName(folder: string): string {
  return basename(folder, PROJECT_EXTENSION);
}

export class Project {
  /** Labels, decisions and batches: irreplaceable. */
  readonly db: Database;
  private readonly inode: number | undefined;
  private opened: { cache: Cache; inode: number | undefined } | undefined;

  private constructor(readonly folder: string) {
    this.db = openProjectDatabase(join(folder, DATABASE));
    this.inode = this.inodeOf(DATABASE);
  }

  static open(name: string): Project {
    const folder = projectFolder(name);
    if (!isProject(folder)) {
      throw new UserError({
        text: `There is no project at ${folder}. Check the name.`,
        remedy: 'newProject',
      });
    }
    return new Project(folder);
  }

  static openOrCreate(name: string): Project {
    const folder = projectFolder(name);
    requireSafeDisk(folder);
    mkdirSync(folder, { recursive: true });
    return new Project(folder);
  }

  /** Lends the project to `use`, and closes it however that ends. */
  static async with<Result>(
    name: string,
    use: (project: Project) => Result | Promise<Result>,
  ): Promise<Result> {
    const project = Project.open(name);
    try {
      return await use(project);
    } finally {
      project.close();
    }
  }

  /** Opened anew once its file was deleted or replaced. */
  get cache(): Cache {
    if (this.opened && this.opened.inode !== this.inodeOf(CACHE)) this.closeCache();
    this.opened ??= { cache: openCache(this.folder), inode: this.inodeOf(CACHE) };
    return this.opened.cache;
  }

  /** False once it was moved, deleted or replaced: what is written to it then would be lost. */
  isInPlace(): boolean {
    return this.inodeOf(DATABASE) === this.inode;
  }

  /** After an error that may mean damage. It may have been in the other database, and a cache can hold hours of work. */
  discardCacheIfDamaged(error: unknown): boolean {
    if (!isDamage(error)) return false;
    // Windows cannot delete a file that is open.
    this.closeCache();
    return discardCacheUnlessSound(this.folder);
  }

  close(): void {
    this.db.close();
    this.closeCache();
  }

  private closeCache(): void {
    this.opened?.cache.close();
    this.opened = undefined;
  }

  private inodeOf(name: string): number | undefined {
    return statSync(join(this.folder, name), { throwIfNoEntry: false })?.ino;
  }
}

function openProjectDatabase(file: string): Database {
  try {
    const db = openDatabase(file, MIGRATIONS, { backUp: true });
    // WAL's default may forget the last commits when the power fails.
    db.pragma('synchronous = FULL');
    return db;
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new UserError(`${file} is damaged. Restore it from a backup.`, { cause: error });
  }
}
