import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '../../common/errors';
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
  const advance = work.stage(
    from === undefined ? 'Downloading DINOv2 (kB)' : 'Copying DINOv2 (kB)',
    Math.ceil(DINOV2.bytes / 1000),
  );
  const { origin, content } = from === undefined ? download(work.signal) : await copy(resolve(from));
  const partial = `${dinov2Weights()}.${process.pid}.partial`;
  const hash = createHash('sha256');
  await mkdir(dirname(partial), { recursive: true });

  async function* checked(): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of content) {
      const before = bytes;
      if ((bytes += chunk.length) > DINOV2.bytes) break;
      hash.update(chunk);
      yield chunk;
      await advance(Math.ceil(bytes / 1000) - Math.ceil(before / 1000));
    }
    if (hash.digest('hex') !== DINOV2.sha256) {
      throw new UserError(
        `${origin} has the wrong checksum for ${DINOV2.repository}, so it is incomplete or another model. Get it again.`,
      );
    }
  }

  try {
    await pipeline(checked(), createWriteStream(partial));
    await rename(partial, dinov2Weights());
  } finally {
    await rm(partial, { force: true });
  }
}

interface Source {
  origin: string;
  content: AsyncIterable<Uint8Array>;
}

function download(signal: AbortSignal): Source {
  const origin = `${process.env.HF_ENDPOINT || 'https://huggingface.co'}/${DINOV2.repository}/resolve/main/${DINOV2.file}`;
  const failure = (why: string): UserError =>
    new UserError(`${origin} could not be downloaded (${why}). ${OFFLINE_CURE}`);
  async function* content(): AsyncGenerator<Uint8Array> {
    try {
      const { ok, status, body } = await fetch(origin, { signal });
      if (!ok || !body) throw new Error(`status ${status}`);
      yield* body;
    } catch (error) {
      signal.throwIfAborted();
      throw failure(messageOf(error instanceof Error ? (error.cause ?? error) : error));
    }
  }
  return { origin, content: content() };
}

async function copy(from: string): Promise<Source> {
  const origin = (await stat(from)).isDirectory() ? join(from, DINOV2.file) : from;
  if (!existsSync(origin))
    throw new UserError(`${from} has no ${DINOV2.file}. Put that of ${DINOV2.repository} there.`);
  return { origin, content: createReadStream(origin) };
}
