import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { homeFolder } from '../../common/files/paths';
import type { Message } from '../../domain/values/message';

export const WITHOUT_FFMPEG: Message = {
  text: 'Reading a video needs ffmpeg. Install it, and scan again.',
  remedy: 'setUpFfmpeg',
};

/** Where `setup ffmpeg` puts its own. */
export function ffmpegPrefix(): string {
  return join(homeFolder(), 'ffmpeg');
}

export function findFfmpeg(): string | undefined {
  return findProgram(
    'ffmpeg',
    ['bin', 'Library/bin'].map((folder) => join(ffmpegPrefix(), folder)),
  );
}

/** On the PATH, or else in one of `further`. */
export function findProgram(name: string, further: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...further];
  return folders
    .map((folder) => join(folder, process.platform === 'win32' ? `${name}.exe` : name))
    .find(existsSync);
}
