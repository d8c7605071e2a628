/* Starting one of sharp's pipelines costs three times what these take for a tiny file. They give the same pixels. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import decodeJpeg, { init } from '@jsquash/jpeg/decode.js';
import { PNG } from 'pngjs';
import type { Pixels } from '../pixels';
import type { PlainFile } from '../plain-file';

let started: Promise<void> | undefined;

/** Undefined if it fails, which leaves the verdict on a damaged file to sharp. */
export async function decodeTiny(
  bytes: Buffer,
  { type, width, height, channels }: PlainFile,
): Promise<Pixels | undefined> {
  try {
    const rgba = type === 'image/png' ? PNG.sync.read(bytes).data : await rgbaOfJpeg(bytes);
    const data = new Uint8Array(width * height * channels);
    for (let pixel = 0, at = 0; at < data.length; pixel += 4)
      for (let channel = 0; channel < channels; channel++) data[at++] = rgba[pixel + channel];
    return { width, height, channels, data };
  } catch {
    // A JPEG decoder that has failed cannot be used again.
    if (type === 'image/jpeg') started = undefined;
    return undefined;
  }
}

async function rgbaOfJpeg(bytes: Buffer): Promise<Uint8ClampedArray> {
  const wasm = (): string =>
    createRequire(import.meta.url).resolve('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm');
  await (started ??= readFile(wasm()).then((wasmBinary) => init({ wasmBinary, printErr: () => {} })));
  return ((await decodeJpeg(new Uint8Array(bytes).buffer)) as { data: Uint8ClampedArray }).data;
}
