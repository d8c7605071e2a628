import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { codeOf, UserError } from '../common/messages/errors';
import { isProjectFile } from '../store/project';

/** The real path of something that the user has named. `what` says what it should hold. */
export async function locate(path: string, what: string): Promise<{ location: string; isFolder: boolean }> {
  try {
    const location = await realpath(path);
    // Closing such a file would drop SQLite's locks on it, and another process could then lose our writes.
    if (isProjectFile(location))
      throw new UserError(`${location} is part of a project. Give the ${what} instead.`);
    return { location, isFolder: (await stat(location)).isDirectory() };
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new UserError(
      `${path && resolve(path)} does not exist, so the ${what} cannot be read. Check the name, and that its disk is connected.`,
    );
  }
}
