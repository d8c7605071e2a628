import { open } from 'node:fs/promises';
import { range } from 'd3-array';
import { digest, keyOf } from '../../common/digest';

const SAMPLES = { count: 16, bytes: 1 << 14 };
const HALF = 32;

/** Of its size and of evenly spread pieces, so that one frame can be shown without reading gigabytes. */
export async function clipHash(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const step = Math.max(0, size - SAMPLES.bytes) / (SAMPLES.count - 1);
    const pieces = await Promise.all(
      range(SAMPLES.count).map((turn) =>
        handle.read(Buffer.alloc(SAMPLES.bytes), { position: Math.round(turn * step) }),
      ),
    );
    return digest(Buffer.concat([Buffer.from(`${size} `), ...pieces.map(({ buffer }) => buffer)])).slice(
      HALF,
    );
  } finally {
    await handle.close();
  }
}

/** It starts at random, as the order of hashes has to be, and ends in its clip's. */
export function frameHash(clip: string, time: number): string {
  return keyOf(clip, time).slice(HALF) + clip;
}

export function clipHashOf(frame: string): string {
  return frame.slice(HALF);
}
