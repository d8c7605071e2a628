// Loaded before the command line and its jobs. A failure comes at the Nth write to a database or a file:
// "kill" and "full" at the engine's, and "kill-both", "kill-job" and "full-job" at a job's.
// "before-rename" and "after-rename" kill the engine at its Nth move.
import files from 'node:fs/promises';
import { createRequire, syncBuiltinESMExports } from 'node:module';

// The one that store/sqlite.ts takes.
const Sqlite = createRequire(import.meta.url)(
  process.versions.napi >= 10 ? 'better-sqlite3-prebuilt' : 'better-sqlite3',
);
const [kind, at] = process.env.INJECTED_FAILURE.split(' ');
const isJob = Boolean(process.send);
let left = isJob === /-(both|job)$/.test(kind) ? Number(at) : Infinity;

function before(owner, method, code) {
  const original = owner[method];
  owner[method] = function (...given) {
    if (this?.source === 'ROLLBACK' || --left !== 0) return original.apply(this, given);
    if (kind.startsWith('full')) throw Object.assign(new Error('No space'), { code });
    if (kind === 'kill-both') process.kill(process.ppid, 'SIGKILL');
    process.kill(process.pid, 'SIGKILL');
  };
}

function aroundRename() {
  const { rename } = files;
  files.rename = async (...paths) => {
    const isLast = --left === 0;
    if (!isLast || kind === 'after-rename') await rename(...paths);
    if (isLast) process.kill(process.pid, 'SIGKILL');
  };
}

if (kind.endsWith('-rename')) aroundRename();
else {
  before(Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1')), 'run', 'SQLITE_FULL');
  for (const method of ['writeFile', 'rename']) before(files, method, 'ENOSPC');
}
syncBuiltinESMExports();
