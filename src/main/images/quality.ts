import { toGrey, type Pixels } from './pixels';

/** What the pixels say of an image's quality, at its working size. All are shares of the range from black to white. */
export interface QualitySignals {
  brightness: number;
  /** The standard deviation of brightness. */
  contrast: number;
  /** The root mean square of the Laplacian, which blur lowers. */
  sharpness: number;
  /** The deviation of white noise. */
  noise: number;
}

/** Immerkær's mask, which cancels edges, multiplies noise by 6; the median of |N(0, 1)| is 0.6745. */
const NOISE_GAIN = 6 * 0.6745;

export function qualityOf(pixels: Pixels): QualitySignals {
  const { width, height } = pixels;
  const grey = toGrey(pixels);
  let [total, energy, bending] = [0, 0, 0];
  for (let i = 0; i < grey.length; i++) {
    total += grey[i];
    energy += grey[i] * grey[i];
  }

  const responses = new Uint32Array(8 * 255 + 2);
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      const sides = grey[i - 1] + grey[i + 1] + grey[i - width] + grey[i + width];
      const corners = grey[i - width - 1] + grey[i - width + 1] + grey[i + width - 1] + grey[i + width + 1];
      const laplacian = sides - 4 * grey[i];
      bending += laplacian * laplacian;
      responses[(Math.abs(4 * grey[i] - 2 * sides + corners) + 0.5) | 0]++;
    }
  }

  const inner = Math.max(0, width - 2) * Math.max(0, height - 2);
  let below = 0;
  const medianResponse = responses.findIndex((count) => (below += count) >= inner / 2);
  const mean = total / grey.length;
  return {
    brightness: mean / 255,
    contrast: Math.sqrt(Math.max(0, energy / grey.length - mean * mean)) / 255,
    sharpness: Math.sqrt(bending / (inner || 1)) / 255,
    noise: medianResponse / NOISE_GAIN / 255,
  };
}
