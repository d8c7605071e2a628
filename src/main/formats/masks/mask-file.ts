// A picture whose pixels are classes, as numbers or as colours.
import { crc32 } from 'node:zlib';
import { range } from 'd3-array';
import sharp from 'sharp';
import { LIMITS } from '../../common/limits';
import { masksIn, type PixelMap } from '../../domain/labels/coverings';
import type { MaskSize } from '../../domain/labels/mask';
import { isGrey, levelOf, type MaskFile } from './mask-values';

/** One with more is a photograph, or has been saved as a JPEG. */
const MOST_VALUES = LIMITS.classes;
const WHITE = 0xffffff;

/** Undefined if it has too many values to be a mask. */
export async function readMaskFile(file: Buffer): Promise<MaskFile | undefined> {
  const { bytes, palette } = withIndicesForColours(file);
  const image = sharp(bytes, { ignoreIcc: true, limitInputPixels: LIMITS.imagePixels });
  const { width, height, channels, depth, hasAlpha, bitsPerSample } = await image.metadata();
  const size: MaskSize = [height, width];
  const fileOf = (values: PixelMap['values'], kind: MaskFile['kind']): MaskFile | undefined =>
    hasFewValues(values) ? { size, masks: masksIn({ size, values }), kind, palette } : undefined;

  if (channels === 1 && depth === 'ushort') {
    const data = await image.toColourspace('grey16').raw({ depth }).toBuffer();
    return fileOf(new Uint16Array(data.buffer, data.byteOffset, width * height), 'numbers');
  }
  if (channels === 1 || palette) {
    const levels = await image.extractChannel(0).raw().toBuffer();
    // Two and four bits are spread over all eight as they are read.
    const step =
      !palette && (bitsPerSample === 2 || bitsPerSample === 4) ? 255 / (2 ** bitsPerSample - 1) : 1;
    return fileOf(step > 1 ? levels.map((level) => level / step) : levels, 'numbers');
  }
  const colours = coloursOf(await image.toColourspace('srgb').ensureAlpha().raw().toBuffer(), hasAlpha);
  return colours.every(isGrey) ? fileOf(colours.map(levelOf), 'numbers') : fileOf(colours, 'colours');
}

/** What is transparent is black. Where something is, what is drawn in black is therefore white. */
function coloursOf(pixels: Buffer, hasAlpha: boolean): Uint32Array {
  const isClear = (at: number): boolean => pixels[at + 3] < 128;
  let black = 0;
  for (let at = 0; hasAlpha && black === 0 && at < pixels.length; at += 4) if (isClear(at)) black = WHITE;
  const colours = new Uint32Array(pixels.length / 4);
  for (let at = 0; at < pixels.length; at += 4)
    if (!isClear(at)) colours[at / 4] = (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2] || black;
  return colours;
}

function hasFewValues(values: PixelMap['values']): boolean {
  const seen = new Set<number>();
  for (let at = 0; at < values.length; at++)
    if (values[at] !== values[at - 1] && seen.add(values[at]).size > MOST_VALUES) return false;
  return true;
}

/** No decoder here gives an indexed PNG's indices, so its palette is swapped for one whose greys are those. */
function withIndicesForColours(file: Buffer): { bytes: Buffer; palette?: number[] } {
  const [COLOUR_TYPE_AT, INDEXED] = [25, 3];
  const at =
    file.toString('latin1', 1, 4) === 'PNG' && file[COLOUR_TYPE_AT] === INDEXED ? file.indexOf('PLTE') : -1;
  if (at < 0) return { bytes: file };
  const [bytes, start, length] = [Buffer.from(file), at + 4, file.readUInt32BE(at - 4)];
  const palette = range(length / 3).map((index) => file.readUIntBE(start + 3 * index, 3));
  palette.forEach((_, index) => bytes.fill(index, start + 3 * index, start + 3 * index + 3));
  bytes.writeUInt32BE(crc32(bytes.subarray(at, start + length)), start + length);
  return { bytes, palette };
}

export function writeMaskFile({
  size: [height, width],
  values,
}: PixelMap<Uint8Array | Uint16Array>): Promise<Buffer> {
  return sharp(values, { raw: { width, height, channels: 1 }, limitInputPixels: false })
    .toColourspace(values instanceof Uint16Array ? 'grey16' : 'b-w')
    .png()
    .toBuffer();
}
