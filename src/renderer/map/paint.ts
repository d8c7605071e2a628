// Dots are blended into pixels by hand. Canvas paths take a second for a large pool, and WebGL needs a GPU.
import { rgb } from 'd3';
import type { Viewport } from './viewport';

/** Dots of one size. */
export interface Layer {
  /** x and y of each, in the unit square. */
  positions: Float32Array;
  colours: Uint32Array;
  /** Of the usual radius. */
  size: number;
  opacity: number;
  /** In CSS pixels. */
  leastRadius?: number;
}

/** The share of the canvas that all dots would cover side by side, when it is not zoomed. */
const COVERED_SHARE = 0.09;
const RADIUS = { least: 0.6, most: 4.5, growth: 0.6 };

/** A colour as the bytes of an opaque pixel. */
export function packed(colour: string): number {
  const { r, g, b } = rgb(colour).clamp();
  return new Uint32Array(Uint8Array.of(r, g, b, 255).buffer)[0];
}

export function radiusFor(dots: number, { width, height, zoom }: Viewport): number {
  const atRest = Math.sqrt((COVERED_SHARE * width * height) / (Math.PI * dots));
  return Math.min(RADIUS.most, Math.max(RADIUS.least, atRest * zoom.k ** RADIUS.growth));
}

export function paint(
  image: ImageData,
  background: number,
  layers: Layer[],
  viewport: Viewport,
  radius: number,
): void {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer).fill(background);
  const density = width / viewport.width;
  const [left, top, scale] = [viewport.left, viewport.top, viewport.scale].map((length) => length * density);

  for (const { positions, colours, size, opacity, leastRadius = 0 } of layers) {
    const { offsets, weights, reach } = stampOf(
      Math.max(leastRadius, radius * size) * density,
      opacity,
      width,
    );
    for (let dot = 0; dot < colours.length; dot++) {
      const x = Math.floor(left + scale * positions[2 * dot]);
      const y = Math.floor(top + scale * positions[2 * dot + 1]);
      if (!(x >= reach && x < width - reach && y >= reach && y < height - reach)) continue;
      for (let i = 0; i < offsets.length; i++) {
        const at = y * width + x + offsets[i];
        pixels[at] = blend(pixels[at], colours[dot], weights[i]);
      }
    }
  }
}

/** A disc with a soft edge: where its pixels lie from its centre, and how far each covers, out of 256. */
function stampOf(radius: number, opacity: number, rowLength: number) {
  const reach = Math.ceil(radius - 0.5);
  const [offsets, weights]: number[][] = [[], []];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (cover <= 0.1) continue;
      offsets.push(y * rowLength + x);
      weights.push(256 * cover * opacity);
    }
  }
  return { offsets: Int32Array.from(offsets), weights: Int32Array.from(weights), reach };
}

/** Two channels at a time. */
function blend(under: number, over: number, weight: number): number {
  const rest = 256 - weight;
  const even = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, weight)) >>> 8;
  const odd = Math.imul((under >>> 8) & 0xff00ff, rest) + Math.imul((over >>> 8) & 0xff00ff, weight);
  return (even & 0xff00ff) | (odd & 0xff00ff00);
}
