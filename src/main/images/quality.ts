import { toGrey, type Pixels } from './pixels';

/** What the pixels say of an image's quality, at its working size. Levels are shares of the range from black to white. */
export interface QualitySignals {
  /** The level that a hundredth of the pixels are below. */
  shadows: number;
  /** The level that a hundredth are above. A night scene with lights in it has high ones. */
  highlights: number;
  /** Between the darkest and the brightest thousandth, so that a small subject counts. */
  contrast: number;
  /** Curvature over slope at the strongest edges: about 2 if they are a pixel wide, whatever their contrast. */
  sharpness: number;
  /** The deviation of white noise. */
  noise: number;
}

/** Immerkær's mask, which cancels edges, multiplies noise by 6; the median of |N(0, 1)| is 0.6745. */
const NOISE_GAIN = 6 * 0.6745;

export function qualityOf(pixels: Pixels): QualitySignals {
  const { width, height } = pixels;
  const grey = toGrey(pixels);
  const levels = new Uint32Array(256);
  for (let i = 0; i < grey.length; i++) levels[(grey[i] + 0.5) | 0]++;

  const responses = new Uint32Array(8 * 255 + 2);
  // Fourth powers let the sharpest part decide, so that a plain or defocused background is no fault.
  let [curvature, slope] = [0, 0];
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      const left = grey[i - 1];
      const right = grey[i + 1];
      const above = grey[i - width];
      const below = grey[i + width];
      const corners = grey[i - width - 1] + grey[i - width + 1] + grey[i + width - 1] + grey[i + width + 1];
      curvature += square(square(left + right - 2 * grey[i]) + square(above + below - 2 * grey[i]));
      slope += square(square((right - left) / 2) + square((below - above) / 2));
      responses[(Math.abs(4 * grey[i] - 2 * (left + right + above + below) + corners) + 0.5) | 0]++;
    }
  }

  const level = (share: number): number => quantileOf(levels, share) / 255;
  return {
    shadows: level(0.01),
    highlights: level(0.99),
    contrast: level(0.999) - level(0.001),
    sharpness: (curvature / (slope || 1)) ** 0.25,
    noise: quantileOf(responses, 0.5) / NOISE_GAIN / 255,
  };
}

function square(value: number): number {
  return value * value;
}

function quantileOf(histogram: Uint32Array, share: number): number {
  // Plain loops, since for a tiny image a histogram is longer than its pixels.
  let total = 0;
  for (let bin = 0; bin < histogram.length; bin++) total += histogram[bin];
  let [wanted, bin] = [share * total, 0];
  while ((wanted -= histogram[bin]) > 0) bin++;
  return bin;
}
