// The TIFFs of science and mapping, which sharp cannot read or reads as something else.
import { fromArrayBuffer } from 'geotiff';
import { LIMITS } from '../../common/limits';
import { size } from '../../common/messages/words';
import type { Samples } from '../samples';
import { checkSize, UnreadableImage } from '../unreadable';

const TAGS = [
  'Compression',
  'PhotometricInterpretation',
  'BitsPerSample',
  'ExtraSamples',
  'Orientation',
  'Predictor',
] as const;
/** Values of those tags. */
const READ_BY_SHARP = [1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946, 50001];
const READ_BY_GEOTIFF = [1, 5, 7, 8, 32773, 32946, 34887, 50000];
const COMPRESSIONS: Partial<Record<number, string>> = { 34712: 'JPEG 2000', 34925: 'LZMA', 50002: 'JPEG XL' };
const [WHITE_IS_ZERO, RGB] = [0, 2];
const ALPHAS = [1, 2];
const FLOAT = 3;

/** Undefined for a plain one, which is left to sharp: it is faster, and heeds colour profiles. */
export async function readUnusualTiff(bytes: Buffer): Promise<Samples | undefined> {
  const image = await (await fromArrayBuffer(Uint8Array.prototype.slice.call(bytes).buffer)).getImage();
  const tag = async (name: (typeof TAGS)[number]): Promise<number[]> => {
    const value = (await image.fileDirectory.loadValue(name)) as number | ArrayLike<number> | undefined;
    return typeof value === 'number' ? [value] : Array.from(value ?? []);
  };
  const [[compression = 1], [photometric = 1], [bits = 1], extras, [orientation], [predictor = 1]] =
    await Promise.all(TAGS.map(tag));
  const [width, height, bands] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  checkSize({ width, height });

  const alpha = extras.findIndex((extra) => ALPHAS.includes(extra));
  const alphaBand = alpha < 0 ? undefined : bands - extras.length + alpha;
  const noData = image.getGDALNoData() ?? undefined;
  const hasOwnColours = photometric > RGB;
  const isPlain =
    image.getSampleFormat() === 1 &&
    [1, 2, 4, 8, 16].includes(bits) &&
    (bits < 16 || noData === undefined) &&
    bands === (photometric === RGB ? 3 : 1) + Number(alpha >= 0);
  if (READ_BY_SHARP.includes(compression) && (isPlain || hasOwnColours)) return undefined;
  if (!READ_BY_GEOTIFF.includes(compression))
    throw new UnreadableImage(
      `Its compression (${COMPRESSIONS[compression] ?? compression}) cannot be read. Save it with LZW or Deflate.`,
    );
  const format = image.getSampleFormat();
  if (format > FLOAT || (bits > 32 && format !== FLOAT))
    throw new UnreadableImage('Its values are complex, or whole numbers of 64 bits. Save them as floats.');
  // The reader adds up the differences before it puts their bytes in order.
  if (predictor === 2 && bits > 8 && !image.littleEndian)
    throw new UnreadableImage(
      'It is big-endian with a predictor, which cannot be read. Save it without one of the two.',
    );
  if (hasOwnColours)
    return { data: await image.readRGB({ interleave: true }), width, height, bands: 3, orientation };

  // A fourth band is read only to tell whether the file is as flat as its picture.
  const read = [...new Set([0, 1, 2, 3, alphaBand ?? 0])].filter((band) => band < bands);
  if (width * height * read.length * Math.ceil(bits / 8) > LIMITS.imageBytes)
    throw new UnreadableImage(`Its values take more than ${size(LIMITS.imageBytes)}. Shrink it.`);
  const data = await image.readRasters({ samples: read, interleave: true });
  return {
    data,
    width,
    height,
    bands: read.length,
    alphaBand: alphaBand && read.indexOf(alphaBand),
    noData: data instanceof Float32Array && noData ? Math.fround(noData) : noData,
    white: bits < 8 ? 2 ** bits - 1 : undefined,
    whiteIsZero: photometric === WHITE_IS_ZERO,
    orientation,
  };
}
