import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isClutter } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { projectFolder, isProject } from '../../store/project';

/** What file systems allow. */
const LONGEST_NAME_BYTES = 255;
/** An export is first written under a longer name, beside its own. */
const ROOM_BYTES = 24;

/** With `~` for the user's own folder, as a shell has it. */
export function expandPath(path: string): string {
  return resolve(path.trim().replace(/^~(?=$|[\\/])/, homedir));
}

/** The path that was typed into the picker, or that of something new in it. */
export function checkTypedPath(typed: { path: string; name?: string; isProject?: boolean }): string {
  const { path, name, isProject: wantsProject } = typed;
  if (name === undefined) return expandPath(path);
  const forbidden = (process.platform === 'win32' ? /[\\/:*?"<>|]/ : /[\\/]/).exec(name);
  if (forbidden)
    throw new UserError(`A name cannot have "${forbidden[0]}" in it. Use another sign, such as "-".`);
  if (/^\.*$/.test(name)) throw new UserError('Give it a name.');
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES - ROOM_BYTES)
    throw new UserError('That name is too long. Shorten it.');
  const whole = join(expandPath(path), name);
  const found = statSync(wantsProject ? projectFolder(whole) : whole, { throwIfNoEntry: false });
  const hasContent = (): boolean => readdirSync(whole).some((entry) => !isClutter(entry));
  if (found && (found.isFile() || (wantsProject ? isProject(projectFolder(whole)) : hasContent())))
    throw new UserError(
      `There is already ${wantsProject ? 'a project' : 'something'} of that name here. Choose another.`,
    );
  return whole;
}
