import { rm } from 'node:fs/promises';
import { runInstaller } from '../../common/control/run-program';
import type { Work } from '../../common/control/work';
import { UserError } from '../../common/messages/errors';
import { findFfmpeg, findProgram, ffmpegPrefix } from './ffmpeg';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const OWN_WAYS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install ffmpeg',
  win32: 'winget install ffmpeg',
};

/** Fetches conda-forge's build into labelpick's own folder, unless there is an ffmpeg already. Returns where it is. */
export async function installFfmpeg(work: Work): Promise<string> {
  const ownWay = `Install it with "${OWN_WAYS[process.platform] ?? 'sudo apt install ffmpeg'}"`;
  const found = findFfmpeg();
  if (found) return found;
  const installer = INSTALLERS.map((name) => findProgram(name)).find(Boolean);
  if (!installer)
    throw new UserError(
      `ffmpeg is fetched from conda-forge, which needs one of ${INSTALLERS.join(', ')}. ${ownWay} instead.`,
    );

  work.stage('Fetching ffmpeg from conda-forge');
  const source = ['--override-channels', '--channel', 'conda-forge'];
  const command = ['create', '--yes', '--quiet', '--prefix', ffmpegPrefix(), ...source, 'ffmpeg'];
  const words = { failure: 'ffmpeg could not be fetched', cure: `Try again. ${ownWay} if that fails too.` };
  await runInstaller([installer, ...command], { signal: work.signal }, words).catch(
    async (error: unknown) => {
      await rm(ffmpegPrefix(), { recursive: true, force: true });
      throw error;
    },
  );
  return findFfmpeg() ?? ffmpegPrefix();
}
