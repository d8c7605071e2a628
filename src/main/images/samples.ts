// The one step from whatever numbers a file holds to a picture that shows them.
import { range } from 'd3-array';

/** Band by band within each pixel, in any type. */
export interface Samples {
  data: ArrayLike<number> & { BYTES_PER_ELEMENT: number };
  width: number;
  height: number;
  bands: number;
  /** Only a band that the file calls alpha is one. */
  alphaBand?: number;
  /** The value of a pixel that has none. */
  noData?: number;
  /** The value of white, if the file says and it fits a byte. */
  white?: number;
  whiteIsZero?: boolean;
  /** As in EXIF. */
  orientation?: number;
}

/** The values that become black and white. */
export interface Levels {
  black: number;
  white: number;
  /** They follow the image's own values, and not a scale that it shares with others. */
  isStretched: boolean;
}

/** Cameras store 8 to 14 bits in 16, and programs store any of these scales as floats. */
const USUAL_WHITES = [255, 1023, 4095, 16383, 65535];
/** An image that uses less of its scale than this is stretched. */
const LEAST_SHARE_OF_SCALE = 0.4;
/** At each end, so that a few hot or dead pixels do not set the levels. */
const CLIPPED_SHARE = 0.001;
const VALUES_LOOKED_AT = 250_000;

/** Three or more bands besides alpha are colour, of which the first three are shown. */
function shownBands({ bands, alphaBand }: Samples): number[] {
  const others = range(bands).filter((band) => band !== alphaBand);
  return others.slice(0, others.length < 3 ? 1 : 3);
}

/** A usual scale keeps dark images darker than bright ones, so it is used wherever it shows enough. */
export function levelsOf(samples: Samples): Levels {
  const { data } = samples;
  if (data.BYTES_PER_ELEMENT === 1 && !(data instanceof Int8Array))
    return { black: 0, white: samples.white ?? 255, isStretched: false };
  const values = withoutFill(sortedValues(samples));
  const clipped = Math.floor(CLIPPED_SHARE * values.length);
  const cut = values[clipped] < values[values.length - 1 - clipped] ? clipped : 0;
  const [low = 0, high = 0] = [values.at(cut), values.at(-1 - cut)];
  const whites =
    data instanceof Float32Array || data instanceof Float64Array ? [1, ...USUAL_WHITES] : USUAL_WHITES;
  const white = whites.find((usual) => high <= usual);
  if (low === high) return { black: 0, white: white ?? high, isStretched: false };
  return white !== undefined && low >= 0 && high - low >= LEAST_SHARE_OF_SCALE * white
    ? { black: 0, white, isStretched: false }
    : { black: low, white: high, isStretched: true };
}

function sortedValues(samples: Samples): Float64Array {
  const { data, width, height, bands, noData } = samples;
  const [shown, values] = [shownBands(samples), [] as number[]];
  const step = Math.max(1, (width * height * shown.length) / VALUES_LOOKED_AT);
  for (let pixel = 0; pixel < width * height; pixel += step)
    for (const band of shown) {
      const value = data[Math.floor(pixel) * bands + band];
      if (Number.isFinite(value) && value !== noData) values.push(value);
    }
  return Float64Array.from(values).sort();
}

/** A border of 0 or -9999 is often not declared. It is one value, far from all the others. */
function withoutFill(sorted: Float64Array): Float64Array {
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const inner = sorted.subarray(sorted.lastIndexOf(least) + 1, sorted.indexOf(most));
  const [low, high] = [inner[0], inner[inner.length - 1]];
  if (!(low < high)) return sorted;
  const isFar = (gap: number): boolean => gap > 4 * (high - low);
  return sorted.subarray(
    isFar(low - least) ? sorted.lastIndexOf(least) + 1 : 0,
    isFar(most - high) ? sorted.indexOf(most) : undefined,
  );
}

/** Eight bits each: grey or RGB, and then any alpha. */
export function toBytes(
  samples: Samples,
  { black, white }: Levels,
): { data: Uint8ClampedArray; channels: 1 | 2 | 3 | 4 } {
  const { data, width, height, bands, alphaBand, noData, whiteIsZero } = samples;
  const shown = shownBands(samples);
  const scales = shown.map((band) =>
    whiteIsZero ? { band, zero: white, full: black } : { band, zero: black, full: white },
  );
  let opaque = 0;
  if (alphaBand !== undefined)
    for (let at = alphaBand; at < data.length; at += bands) opaque = Math.max(opaque, data[at]);
  // An alpha that hides everything is a spare byte.
  if (alphaBand !== undefined && opaque > 0)
    scales.push({ band: alphaBand, zero: 0, full: data.BYTES_PER_ELEMENT === 1 ? 255 : opaque });

  const bytes = new Uint8ClampedArray(width * height * scales.length);
  scales.forEach(({ band, zero, full }, channel) => {
    const gain = 255 / (full - zero);
    for (let from = band, to = channel; to < bytes.length; from += bands, to += scales.length)
      if (data[from] !== noData) bytes[to] = (data[from] - zero) * gain;
  });
  return { data: bytes, channels: scales.length as 1 | 2 | 3 | 4 };
}

/** Whether all pixels are the same, in the bands that are not shown too. */
export function isUniform({ data, bands }: Pick<Samples, 'data' | 'bands'>): boolean {
  for (let at = bands; at < data.length; at++) if (!Object.is(data[at], data[at - bands])) return false;
  return true;
}
