import { readFile, stat } from 'node:fs/promises';
import { digestInBackground } from '../../common/digest';
import { codeOf } from '../../common/errors';
import { LIMITS } from '../../common/limits';
import { whyNotOpened } from '../../common/walk';
import { size } from '../../common/words';
import type { Extractor } from '../../features/extractor';
import { decode } from '../../images/decode';
import { thumbnailOf } from '../../images/encode';
import type { Pixels } from '../../images/pixels';
import { qualityOf } from '../../images/quality';
import { sketchOf } from '../../images/sketch';
import { UnreadableImage } from '../../images/unreadable';
import type { ImageSummary, KnownFile, KnownImage } from '../../store/cache';

export interface ReadImage {
  known: KnownFile;
  /** Neither is there if the content was known already. */
  summary?: ImageSummary;
  prepared?: Pixels;
}

export interface Unreadable {
  file: string;
  problem: string;
  prepared?: undefined;
}

/** Reads a file once, for all that is needed of it. `recognise` spares a moved or copied file its decoding. */
export async function readImage(
  file: string,
  extractor: Extractor | undefined,
  recognise: (hash: string) => KnownImage | undefined,
): Promise<ReadImage | Unreadable> {
  try {
    // Stamped first: a file that is written meanwhile is then read again next time.
    const stamp = await stampOf(file);
    if (parseInt(stamp) > LIMITS.imageBytes)
      return { file, problem: `It is larger than ${size(LIMITS.imageBytes)}. Shrink it.` };
    const bytes = await readFile(file);
    const hash = await digestInBackground(bytes);
    const recognised = recognise(hash);
    if (recognised) return { known: { file, stamp, hash, ...recognised } };

    const { pixels, ...image } = await decode(bytes);
    const [thumbnail, prepared] = await Promise.all([thumbnailOf(pixels), extractor?.prepare(pixels)]);
    return {
      known: { file, stamp, hash, ...image },
      summary: { thumbnail, quality: qualityOf(pixels), sketch: sketchOf(pixels) },
      prepared,
    };
  } catch (error) {
    if (error instanceof UnreadableImage) return { file, problem: error.message };
    if (codeOf(error)) return { file, problem: whyNotOpened(error) };
    throw error;
  }
}

/** It starts with the size. The change time is there because copying tools restore the modification time. */
export async function stampOf(file: string): Promise<string> {
  const { size: bytes, mtimeMs, ctimeMs } = await stat(file);
  return `${bytes} ${mtimeMs} ${ctimeMs}`;
}
