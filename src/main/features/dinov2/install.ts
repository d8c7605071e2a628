import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf, UserError } from '../../common/errors';
import { carriedFile, isDesktopPackage } from '../../common/installation';
import { homeFolder } from '../../common/paths';
import type { Work } from '../../common/work';
import { DINOV2 } from '../../domain/model';
import { requireOnnxRuntime } from '../onnx/runtime';

const OFFLINE_CURE = `Without a network, copy ${DINOV2.file} of ${DINOV2.repository} into a folder, and choose that (--from).`;

export function dinov2Weights(): string {
  const path = join(DINOV2.name, DINOV2.file);
  return isDesktopPackage() ? carriedFile(path) : join(homeFolder(), 'models', path);
}

export function hasDinov2(): boolean {
  return existsSync(dinov2Weights());
}

export function requireDinov2(): void {
  if (!hasDinov2())
    throw new UserError(
      'DINOv2 is not set up on this machine. Run "labelpick setup model", or use --features builtin.',
    );
}

/** Downloads the weights unless they are here, or copies them from a folder. They are kept only if they are right. */
export async function installDinov2(from: string | undefined, work: Work): Promise<void> {
  requireOnnxRuntime();
  if (isDesktopPackage() || (from === undefined && hasDinov2())) return;
  // What a broken download leaves is where the next one starts.
  const partial = `${dinov2Weights()}.${from === undefined ? 'download' : process.pid}.partial`;
  await mkdir(dirname(partial), { recursive: true });
  const origin = await (from === undefined
    ? downloadTo(partial, work)
    : copyTo(partial, resolve(from), work));
  try {
    const hash = createHash('sha256');
    await pipeline(createReadStream(partial), hash);
    if (hash.digest('hex') !== DINOV2.sha256)
      throw new UserError(
        `${origin} has the wrong checksum for ${DINOV2.repository}, so it is incomplete or another model. Get it again.`,
      );
    await rename(partial, dinov2Weights());
  } finally {
    await rm(partial, { force: true });
  }
}

/** These two return where the file came from. */
async function downloadTo(file: string, work: Work): Promise<string> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const origin = `${hub}/${DINOV2.repository}/resolve/${DINOV2.revision}/${DINOV2.file}`;
  const advance = work.stage('Downloading DINOv2 (kB)', Math.ceil(DINOV2.bytes / 1000));
  let shown = 0;
  const report = (done: number): Promise<void> => advance(-shown + (shown = Math.ceil(done / 1000)));
  const { download } = await import('../download');
  await download(origin, file, DINOV2.bytes, work.signal, report).catch((error: unknown) => {
    work.signal.throwIfAborted();
    if (codeOf(error) === 'ENOSPC') throw error;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new UserError(
      `${origin} could not be downloaded (${cause}). Try again, and it goes on where it stopped. ${OFFLINE_CURE}`,
    );
  });
  return origin;
}

async function copyTo(file: string, from: string, work: Work): Promise<string> {
  const origin = (await stat(from)).isDirectory() ? join(from, DINOV2.file) : from;
  if (!existsSync(origin))
    throw new UserError(`${from} has no ${DINOV2.file}. Put that of ${DINOV2.repository} there.`);
  work.stage('Copying DINOv2');
  await pipeline(createReadStream(origin, { end: DINOV2.bytes }), createWriteStream(file));
  return origin;
}
