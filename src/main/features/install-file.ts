import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Work } from '../common/control/work';
import { homeFolder } from '../common/files/paths';
import { UserError, codeOf, messageOf } from '../common/messages/errors';
import type { PublishedFile } from '../domain/machine/model';
import { withJobLock } from '../store/job-lock';

/** A file of a model, with what to call the model. */
type Wanted = PublishedFile & { title: string };

export function modelFile({ name, file }: Pick<PublishedFile, 'name' | 'file'>): string {
  return join(homeFolder(), 'models', name, file);
}

/** Hugging Face's own libraries read the variable in this way. */
export function mayDownload(): boolean {
  return !/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '');
}

/** Downloads a model's file unless it is here, or copies it `from` a folder or a file. It is kept only if it is right. */
export async function installFile(wanted: Wanted, from: string | undefined, work: Work): Promise<void> {
  const to = modelFile(wanted);
  if (from !== undefined) return copyFrom(resolve(from), wanted, work);
  if (existsSync(to)) return;
  if (!mayDownload()) throw downloadFailure('HF_HUB_OFFLINE forbids the download. Unset it.', wanted);
  await mkdir(dirname(to), { recursive: true });
  // Two commands that start together would write one partial file.
  const unlessFetched = () => (existsSync(to) ? undefined : fetchFromHub(wanted, work));
  await withJobLock(dirname(dirname(to)), work, unlessFetched, 'Waiting for another download');
}

async function fetchFromHub(wanted: Wanted, work: Work): Promise<void> {
  const { repository, revision, file, bytes, title } = wanted;
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const origin = `${hub}/${repository}/resolve/${revision}/${file}`;
  // What a broken download leaves is where the next one starts.
  const partial = `${modelFile(wanted)}.download.partial`;
  const advance = work.stage(`Downloading ${title} (kB)`, Math.ceil(bytes / 1000));
  let shown = 0;
  const report = (done: number): Promise<void> => advance(-shown + (shown = Math.ceil(done / 1000)));
  const { download } = await import('./download');
  await download(origin, partial, bytes, work.signal, report).catch((error: unknown) => {
    if (codeOf(error) === 'ENOSPC') throw error;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw downloadFailure(
      `${origin} could not be downloaded (${cause}). Try again, and it goes on where it stopped.`,
      wanted,
    );
  });
  if (!(await keepIfRight(partial, wanted))) throw downloadFailure(wrongChecksum(origin, wanted), wanted);
}

async function copyFrom(from: string, wanted: Wanted, work: Work): Promise<void> {
  const { repository, file, bytes, title } = wanted;
  const origin = (await stat(from)).isDirectory() ? join(from, file) : from;
  if (!existsSync(origin)) throw new UserError(`${from} has no ${file}. Put that of ${repository} there.`);
  const partial = `${modelFile(wanted)}.${process.pid}.partial`;
  await mkdir(dirname(partial), { recursive: true });
  work.stage(`Copying ${title}`);
  try {
    const source = createReadStream(origin, { end: bytes });
    await pipeline(source, createWriteStream(partial), { signal: work.signal });
    if (!(await keepIfRight(partial, wanted))) throw new UserError(wrongChecksum(origin, wanted));
  } finally {
    await rm(partial, { force: true });
  }
}

async function keepIfRight(partial: string, wanted: Wanted): Promise<boolean> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(partial), hash);
  const isRight = hash.digest('hex') === wanted.sha256;
  await (isRight ? rename(partial, modelFile(wanted)) : rm(partial));
  return isRight;
}

function wrongChecksum(origin: string, { repository }: Wanted): string {
  return `${origin} has the wrong checksum for ${repository}, so it is incomplete or another model. Get it again.`;
}

function downloadFailure(cause: string, { file, repository }: Wanted): UserError {
  const text = `${cause} Without a network, copy ${file} of ${repository} into a folder.`;
  return new UserError({ text, remedy: 'copyModel' });
}
