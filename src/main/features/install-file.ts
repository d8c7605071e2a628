import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Work } from '../common/control/work';
import { UserError, codeOf, messageOf } from '../common/messages/errors';
import type { PublishedFile } from '../domain/machine/model';
import { withJobLock } from '../store/job-lock';

interface Installation {
  published: PublishedFile;
  /** What to call the model. */
  title: string;
  to: string;
  /** A folder that has the file, or the file, instead of the download. */
  from?: string;
}

/** Hugging Face's own libraries read the variable in this way. */
export function mayDownload(): boolean {
  return !/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '');
}

/** Downloads a model's file unless it is here, or copies it. It is kept only if it is right. */
export async function installFile(installation: Installation, work: Work): Promise<void> {
  const { to, from } = installation;
  if (from !== undefined) return placeFile(installation, work);
  if (existsSync(to)) return;
  if (!mayDownload()) throw downloadFailure('HF_HUB_OFFLINE forbids the download. Unset it.', installation);
  // Two commands that start together would write one partial file.
  const models = dirname(dirname(to));
  await mkdir(models, { recursive: true });
  await withJobLock(
    models,
    work,
    () => (existsSync(to) ? undefined : placeFile(installation, work)),
    'Waiting for another download',
  );
}

function downloadFailure(cause: string, { published: { file, repository } }: Installation): UserError {
  const text = `${cause} Without a network, copy ${file} of ${repository} into a folder.`;
  return new UserError({ text, remedy: 'copyModel' });
}

async function placeFile(installation: Installation, work: Work): Promise<void> {
  const { published, to, from } = installation;
  // What a broken download leaves is where the next one starts.
  const partial = `${to}.${from === undefined ? 'download' : process.pid}.partial`;
  await mkdir(dirname(partial), { recursive: true });
  const origin = await (from === undefined
    ? downloadTo(partial, installation, work)
    : copyTo(partial, resolve(from), installation, work));
  try {
    const hash = createHash('sha256');
    await pipeline(createReadStream(partial), hash);
    if (hash.digest('hex') !== published.sha256) {
      const cause = `${origin} has the wrong checksum for ${published.repository}, so it is incomplete or another model. Get it again.`;
      throw from === undefined ? downloadFailure(cause, installation) : new UserError(cause);
    }
    await rename(partial, to);
  } finally {
    await rm(partial, { force: true });
  }
}

/** These two return where the file came from. */
async function downloadTo(partial: string, installation: Installation, work: Work): Promise<string> {
  const { published, title } = installation;
  const { repository, revision, file, bytes } = published;
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const origin = `${hub}/${repository}/resolve/${revision}/${file}`;
  const advance = work.stage(`Downloading ${title} (kB)`, Math.ceil(bytes / 1000));
  let shown = 0;
  const report = (done: number): Promise<void> => advance(-shown + (shown = Math.ceil(done / 1000)));
  const { download } = await import('./download');
  await download(origin, partial, bytes, work.signal, report).catch((error: unknown) => {
    if (codeOf(error) === 'ENOSPC') throw error;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw downloadFailure(
      `${origin} could not be downloaded (${cause}). Try again, and it goes on where it stopped.`,
      installation,
    );
  });
  return origin;
}

async function copyTo(
  partial: string,
  from: string,
  { published, title }: Installation,
  work: Work,
): Promise<string> {
  const { repository, file, bytes } = published;
  const origin = (await stat(from)).isDirectory() ? join(from, file) : from;
  if (!existsSync(origin)) throw new UserError(`${from} has no ${file}. Put that of ${repository} there.`);
  work.stage(`Copying ${title}`);
  await pipeline(createReadStream(origin, { end: bytes }), createWriteStream(partial), {
    signal: work.signal,
  });
  return origin;
}
