import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { codeOf, messageOf, UserError } from '../common/messages/errors';
import { queriesOn } from './sql';

/** Version 13 comes built for every system and needs no install script, but crashes a Node older than 22.14. */
const PACKAGE = Number(process.versions.napi) >= 10 ? 'better-sqlite3-prebuilt' : 'better-sqlite3';

export type Database = Sqlite.Database & ReturnType<typeof queriesOn>;

export function openSqlite(file: string, options?: Sqlite.Options): Database {
  try {
    const db = new (createRequire(import.meta.url)(PACKAGE) as typeof Sqlite)(file, options);
    return Object.assign(db, queriesOn(db));
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND' && !messageOf(error).includes('bindings file')) throw error;
    throw new UserError(
      `SQLite is not built for Node ${process.versions.node}. Use Node 22.14 or later, which needs no build, or install labelpick again with a C++ compiler, make and Python.`,
      { cause: error },
    );
  }
}
