import { fromRows } from '../compute/matrix';
import { reshape, toGrey, type Pixels } from '../images/pixels';
import type { Extractor } from './extractor';

export const SIDE = 96;
export const GRID = 4;
export const ORIENTATIONS = 8;
export const HUES = 12;
export const LEVELS = 4;
export const STRENGTHS = 18;
/** Differences in brightness below this are sensor noise or JPEG ringing, not texture. */
export const TEXTURE_THRESHOLD = 3;
/** Clockwise from the top left. */
export const NEIGHBOURS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];

/**
 * Colour, layout, edges and texture: what can be said of a photo without a trained network.
 * The distances between the square roots of histograms are Hellinger's, so every part weighs about alike.
 */
export const photoDescriptor: Extractor = {
  id: 'photo descriptor 1',
  prepare: (pixels) => reshape(pixels, { width: SIDE, height: SIDE, channels: 3 }),
  extract: (images) => Promise.resolve(fromRows(images.map(describe))),
};

function describe(pixels: Pixels): number[] {
  const [rgb, grey] = [pixels.data, toGrey(pixels)];
  const { directions, strengths } = edges(grey);
  const histograms = [colours(rgb), directions, strengths, texture(grey, 1), texture(grey, 3)];
  return [...layout(rgb), ...histograms.flatMap(rootShares)];
}

function rootShares(histogram: Float32Array): number[] {
  const total = histogram.reduce((sum, value) => sum + value) || 1;
  return Array.from(histogram, (value) => Math.sqrt(value / total));
}

export function cellOf(x: number, y: number): number {
  return Math.floor((y * GRID) / SIDE) * GRID + Math.floor((x * GRID) / SIDE);
}

/** The mean colour of each cell of a coarse grid. */
function layout(rgb: Uint8Array): Float32Array {
  const sums = new Float32Array(GRID * GRID * 3);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const cell = cellOf(i % SIDE, Math.floor(i / SIDE));
    for (let channel = 0; channel < 3; channel++) sums[3 * cell + channel] += rgb[3 * i + channel];
  }
  const pixelsPerCell = (SIDE / GRID) ** 2;
  return sums.map((sum) => sum / pixelsPerCell / 255 / GRID);
}

/** Pixels by brightness, and by hue and saturation unless they are nearly grey. */
function colours(rgb: Uint8Array): Float32Array {
  const histogram = new Float32Array(LEVELS * (1 + HUES * (LEVELS - 1)));
  for (let i = 0; i < rgb.length; i += 3) {
    const [red, green, blue] = [rgb[i], rgb[i + 1], rgb[i + 2]];
    const brightest = Math.max(red, green, blue);
    const saturation = Math.floor(LEVELS * Math.sqrt((brightest - Math.min(red, green, blue)) / 256));
    const hue = binOfAngle(Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue), HUES);
    const tint = saturation === 0 ? 0 : 1 + (saturation - 1) * HUES + hue;
    histogram[tint * LEVELS + Math.floor((brightest * LEVELS) / 256)]++;
  }
  return histogram;
}

/** Histograms of oriented gradients (Dalal, Triggs 2005) on the grid, and of the gradients' strengths. */
function edges(grey: Float32Array): { directions: Float32Array; strengths: Float32Array } {
  const directions = new Float32Array(GRID * GRID * ORIENTATIONS);
  const strengths = new Float32Array(STRENGTHS);
  for (let y = 1; y < SIDE - 1; y++) {
    for (let x = 1; x < SIDE - 1; x++) {
      const i = y * SIDE + x;
      const across = grey[i + 1] - grey[i - 1];
      const down = grey[i + SIDE] - grey[i - SIDE];
      const strength = Math.sqrt(across * across + down * down);
      // The angle is doubled, since an edge is the same from either side.
      directions[cellOf(x, y) * ORIENTATIONS + binOfAngle(2 * Math.atan2(down, across), ORIENTATIONS)] +=
        strength;
      strengths[Math.floor(2 * Math.log2(1 + strength))]++;
    }
  }
  return { directions, strengths };
}

function binOfAngle(radians: number, bins: number): number {
  return Math.round((radians / (2 * Math.PI) + 1) * bins) % bins;
}

/** Local binary patterns (Ojala et al. 2002), by how many neighbours are brighter and in how many runs. */
function texture(grey: Float32Array, radius: number): Float32Array {
  const offsets = NEIGHBOURS.map(([x, y]) => radius * (y * SIDE + x));
  const mostRuns = offsets.length / 2;
  const histogram = new Float32Array((offsets.length + 1) * (mostRuns + 1));
  for (let y = radius; y < SIDE - radius; y++) {
    for (let i = y * SIDE + radius; i < (y + 1) * SIDE - radius; i++) {
      const threshold = grey[i] + TEXTURE_THRESHOLD;
      let previous = grey[i + offsets[offsets.length - 1]] > threshold;
      let brighter = 0;
      let runs = 0;
      for (const offset of offsets) {
        const current = grey[i + offset] > threshold;
        if (current) brighter++;
        if (current && !previous) runs++;
        previous = current;
      }
      histogram[brighter * (mostRuns + 1) + runs]++;
    }
  }
  return histogram;
}
