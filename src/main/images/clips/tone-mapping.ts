// From a frame's values to those of an ordinary screen, by BT.2100. Many builds of ffmpeg lack its own filter for this.
import type { Pixels } from '../pixels';

/** As ffmpeg names them. */
export interface Colours {
  transfer?: string;
  primaries?: string;
}

/** RGB, with one or two bytes for each value, the higher first. */
export interface RawFrame {
  width: number;
  height: number;
  depth: 1 | 2;
  data: Buffer;
}

const [PQ, HLG] = ['smpte2084', 'arib-std-b67'];
/** In cd/m²: white paper by BT.2408, and the screens that the two curves are made for. */
const [WHITE, PQ_PEAK, HLG_PEAK] = [203, 10_000, 1000];
/** Light up to this share of white stays as it is. All above it is eased into the rest of the range. */
const KNEE = 0.6;
const STEPS = 4095;

/** To the primaries of BT.709, row by row. */
const FROM_BT2020 = [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187];
const FROM_OTHERS: Partial<Record<string, number[]>> = {
  bt709: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  smpte432: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983],
};

const tableOf = (curve: (share: number) => number): Float32Array =>
  Float32Array.from({ length: STEPS + 1 }, (_, step) => curve(step / STEPS));

const LIGHT: Partial<Record<string, Float32Array>> = {
  [PQ]: tableOf((signal) => {
    const root = signal ** (1 / 78.84375);
    return (
      (PQ_PEAK / WHITE) *
      (Math.max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    );
  }),
  [HLG]: tableOf((signal) =>
    signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12,
  ),
};
/** These two go by the square root of the light, which keeps the dark steps fine. */
const HLG_GAIN = tableOf((root) => (HLG_PEAK / WHITE) * (root ** 2) ** 0.2);
const SIGNAL = tableOf((root) => 255 * (root ** 2) ** (1 / 2.4));
const stepOf = (light: number): number => Math.round(STEPS * Math.sqrt(Math.min(1, Math.max(0, light))));

export function shownPixels(frame: RawFrame, { transfer = '', primaries = '' }: Colours): Pixels {
  const { width, height, depth, data } = frame;
  const [light, shape] = [LIGHT[transfer], { width, height, channels: 3 } as const];
  if (!light && depth === 1) return { ...shape, data };
  const shown = new Uint8ClampedArray(3 * width * height);
  // A single byte is read twice, which stretches it to the same range.
  const valueAt = (place: number): number => (data[depth * place] << 8) | data[depth * place + depth - 1];
  if (!light) for (let at = 0; at < shown.length; at++) shown[at] = valueAt(at) / 257;
  else {
    const matrix = FROM_OTHERS[primaries] ?? FROM_BT2020;
    for (let at = 0; at < shown.length; at += 3) {
      const r = light[valueAt(at) >> 4];
      const g = light[valueAt(at + 1) >> 4];
      const b = light[valueAt(at + 2) >> 4];
      const gain = transfer === HLG ? HLG_GAIN[stepOf(0.2627 * r + 0.678 * g + 0.0593 * b)] : 1;
      const red = matrix[0] * r + matrix[1] * g + matrix[2] * b;
      const green = matrix[3] * r + matrix[4] * g + matrix[5] * b;
      const blue = matrix[6] * r + matrix[7] * g + matrix[8] * b;
      // One factor for all three keeps the hue.
      const factor = gain * easing(gain * Math.max(red, green, blue));
      shown[at] = SIGNAL[stepOf(factor * red)];
      shown[at + 1] = SIGNAL[stepOf(factor * green)];
      shown[at + 2] = SIGNAL[stepOf(factor * blue)];
    }
  }
  return { ...shape, data: new Uint8Array(shown.buffer) };
}

/** What a pixel of this brightness is multiplied by: Reinhard's curve, from the knee on. */
function easing(light: number): number {
  if (light <= KNEE) return 1;
  const excess = (light - KNEE) / (1 - KNEE);
  return (KNEE + ((1 - KNEE) * excess) / (1 + excess)) / light;
}
