import { dirname } from 'node:path';
import { remedyOf, textOf, type Message, type Remedy } from '../../domain/values/message';

/** A failure that the user can mend. Its message is one line, with the cause and the cure. */
export class UserError extends Error {
  override name = 'UserError';
  readonly remedy: Remedy | undefined;

  constructor(message: Message, options?: ErrorOptions) {
    super(textOf(message), options);
    this.remedy = remedyOf(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's or SQLite's code for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function firstLine(text: string): string {
  return text.trim().split('\n')[0].trim();
}

/** The file at fault. For a folder that could not be made, that is its parent. */
function placeOf(error: unknown): string {
  const { path, syscall }: Partial<NodeJS.ErrnoException> = error instanceof Error ? error : {};
  if (path === undefined) return 'the project';
  return syscall === 'mkdir' ? dirname(path) : path;
}

/** One line for the user, whatever was thrown. */
export function explain(error: unknown): Message {
  if (error instanceof UserError && error.remedy) return { text: error.message, remedy: error.remedy };
  const path = placeOf(error);
  switch (codeOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'SQLITE_FULL':
    case 'SQLITE_IOERR_SHMSIZE':
      return 'The disk is full. Free some space and try again.';
    case 'EACCES':
    case 'EPERM':
      return `Permission was denied for ${path}. Change its permissions, or choose another place.`;
    case 'EROFS':
    case 'SQLITE_READONLY':
    case 'SQLITE_READONLY_DIRECTORY':
    case 'SQLITE_CANTOPEN':
      return `Nothing can be written to ${path}, which is read-only. Make it writable, or choose another place.`;
    case 'EIO':
    case 'SQLITE_IOERR_READ':
    case 'SQLITE_IOERR_WRITE':
    case 'SQLITE_IOERR_FSYNC':
      return `The disk of ${path} failed. Check that it is connected, and has room.`;
    case 'SQLITE_CORRUPT':
      return 'The project is damaged. Restore its project.db from a backup.';
    case 'ENOENT':
      return `${path} does not exist. Check the name, and that its disk is connected.`;
    case 'ENAMETOOLONG':
      return 'That name is too long for this disk. Shorten it.';
    case 'ENOTDIR':
      return `${path} goes through a file as if it were a folder. Check the name.`;
    default:
      return firstLine(messageOf(error));
  }
}
