import { existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';

export interface Log {
  file: string;
  descriptor: number;
  write(line: string): void;
}

/** This launch's log. The last one's is kept beside it, since a crash is reported after starting again. */
export function openLog(): Log {
  const folder = join(app.getPath('userData'), 'logs');
  const file = join(folder, 'labelpick.log');
  mkdirSync(folder, { recursive: true });
  if (existsSync(file)) renameSync(file, join(folder, 'labelpick.previous.log'));
  const descriptor = openSync(file, 'a');
  const write = (line: string): void => void writeSync(descriptor, `${new Date().toISOString()} ${line}\n`);
  write(
    `labelpick ${app.getVersion()} on ${process.platform} ${process.arch}, Electron ${process.versions.electron}`,
  );
  return { file, descriptor, write };
}
