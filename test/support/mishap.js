// Loaded before the command line. At its Nth write, to a database or a file, it kills the process or reports a full disk.
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import Sqlite from 'better-sqlite3';

const [kind, at] = process.env.MISHAP.split(' ');
// A job's process has a channel to its parent, and dies with it.
let left = process.send ? Infinity : Number(at);

function before(owner, method, code) {
  const original = owner[method];
  owner[method] = function (...given) {
    if (this?.source === 'ROLLBACK' || --left !== 0) return original.apply(this, given);
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('No space'), { code });
  };
}

before(Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1')), 'run', 'SQLITE_FULL');
for (const method of ['writeFile', 'rename']) before(files, method, 'ENOSPC');
syncBuiltinESMExports();
