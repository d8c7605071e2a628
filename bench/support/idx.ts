import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Pixels } from '../../src/main/images/pixels';

export interface LabeledImage {
  pixels: Pixels;
  label: number;
}

/** Reads one part of an MNIST-style set: gzipped IDX files of grey images and their labels. */
export function readIdx(folder: string, part: 'train' | 't10k'): LabeledImage[] {
  const images = gunzipSync(readFileSync(join(folder, `${part}-images-idx3-ubyte.gz`)));
  const labels = gunzipSync(readFileSync(join(folder, `${part}-labels-idx1-ubyte.gz`)));
  const height = images.readUInt32BE(8);
  const width = images.readUInt32BE(12);
  return Array.from(labels.subarray(8), (label, index) => {
    const start = 16 + index * width * height;
    return {
      label,
      pixels: { width, height, channels: 1, data: images.subarray(start, start + width * height) },
    };
  });
}
