import { readFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { digestInBackground } from '../../common/digest';
import { whyNotOpened } from '../../common/files/walk';
import { LIMITS } from '../../common/limits';
import { codeOf, explain } from '../../common/messages/errors';
import { size } from '../../common/messages/words';
import { wholeFileOf } from '../../domain/items/frame';
import { pageAt } from '../../domain/items/page';
import { decode, type Decoded } from '../../images/decode';
import { thumbnailOf } from '../../images/encode';
import { qualityOf } from '../../images/quality';
import { sketchOf } from '../../images/sketch';
import { UnreadableImage } from '../../images/unreadable';
import type { KnownFile } from '../../store/cache';
import { readPage } from '../page-file';
import type { Pass, ReadImage, Unreadable } from './pass';

/** To hand a smaller file to another thread takes several times as long as to read it. */
const WORTH_A_THREAD_BYTES = 1 << 14;

/** Reads a file once, for all that is needed of it. */
export async function readImage(file: string, pass: Pass): Promise<ReadImage | Unreadable> {
  try {
    // Stamped first: a file that is written meanwhile is then read again next time.
    const stamp = await stampOf(wholeFileOf(file));
    const bytes = await bytesOf(file, parseInt(stamp));
    return await summarise({ file, stamp, hash: await digestInBackground(bytes) }, () => decode(bytes), pass);
  } catch (error) {
    return asUnreadable(file, error);
  }
}

async function bytesOf(file: string, length: number): Promise<Buffer> {
  const place = pageAt(file);
  if (place) {
    const page = readPage(place);
    if (!page) throw new UnreadableImage('Its file has no such page.');
    return page;
  }
  if (length > LIMITS.imageBytes)
    throw new UnreadableImage(`It is larger than ${size(LIMITS.imageBytes)}. Shrink it.`);
  return length < WORTH_A_THREAD_BYTES ? readFileSync(file) : readFile(file);
}

/** Content that is known already is not decoded. */
export async function summarise(
  identity: Pick<KnownFile, 'file' | 'stamp' | 'hash'>,
  decoded: () => Decoded | Promise<Decoded>,
  pass: Pass,
): Promise<ReadImage> {
  const recognised = pass.recognise(identity.hash);
  if (recognised) return { known: { ...identity, ...recognised } };
  const { pixels, width, height, remark, capture, outline, orientation, thumbnail: asItIs } = await decoded();
  const [thumbnail, prepared] = await Promise.all([
    asItIs ?? thumbnailOf(pixels),
    pass.isDescribed(identity.hash) ? undefined : pass.extractor?.prepare(pixels),
  ]);
  return {
    known: { ...identity, width, height, remark, capture: JSON.stringify(capture) },
    summary: { thumbnail, quality: qualityOf(pixels), sketch: sketchOf(pixels), outline, orientation },
    prepared,
  };
}

/** It throws what is no fault of the file's. */
export function asUnreadable(file: string, error: unknown): Unreadable {
  if (error instanceof UnreadableImage) return { file, problem: explain(error) };
  if (codeOf(error)) return { file, problem: whyNotOpened(error) };
  throw error;
}

/** It starts with the size. The change time is there because copying tools restore the modification time. */
export async function stampOf(file: string): Promise<string> {
  const { size: bytes, mtimeMs, ctimeMs } = await stat(file);
  return `${bytes} ${mtimeMs} ${ctimeMs}`;
}
