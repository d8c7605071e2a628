// An image's regions: a few groups of its patches, each with their mean features. They are packed, since there are so many.
import { max, range } from 'd3-array';
import { rowOf, zeros, type Matrix } from './matrix';

export const REGIONS_PER_IMAGE = 8;
/** How many to unpack at a time. */
export const REGIONS_AT_ONCE = 4096;
const WIDTH = 384;
const MOST_PATCHES = 256;

/** An image's bytes are its regions' features as int8, the step of each as float32, the side of its grid, and each patch's region. */
const STEPS_AT = REGIONS_PER_IMAGE * WIDTH;
const SIDE_AT = STEPS_AT + 4 * REGIONS_PER_IMAGE;
const PATCHES_AT = SIDE_AT + 1;
export const PACKED_BYTES = PATCHES_AT + MOST_PATCHES;

export function packRegions(means: Matrix, owners: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(PACKED_BYTES);
  const [levels, view] = [new Int8Array(bytes.buffer), new DataView(bytes.buffer)];
  for (const region of range(REGIONS_PER_IMAGE)) {
    const values = rowOf(means, region);
    const step = (max(values, Math.abs) || 1) / 127;
    view.setFloat32(STEPS_AT + 4 * region, step, true);
    values.forEach((value, i) => (levels[region * WIDTH + i] = Math.round(value / step)));
  }
  bytes[SIDE_AT] = Math.sqrt(owners.length);
  bytes.set(owners, PATCHES_AT);
  return bytes;
}

/** Those of several images. Region `r` is of image `imageOf(r)`. */
export class Regions {
  readonly images: number;
  readonly size: number;
  private readonly levels: Int8Array;
  private readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.images = bytes.length / PACKED_BYTES;
    this.size = this.images * REGIONS_PER_IMAGE;
    this.levels = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  slice(start: number, images: number): Regions {
    return new Regions(this.bytes.subarray(start * PACKED_BYTES, (start + images) * PACKED_BYTES));
  }

  /** A row for each of these regions. */
  features(regions: ArrayLike<number>): Matrix {
    const { levels, view } = this;
    const features = zeros(regions.length, WIDTH);
    const { data } = features;
    for (let row = 0; row < regions.length; row++) {
      const [start, own] = [imageOf(regions[row]) * PACKED_BYTES, regions[row] % REGIONS_PER_IMAGE];
      const [step, from] = [view.getFloat32(start + STEPS_AT + 4 * own, true), start + own * WIDTH];
      for (let i = 0; i < WIDTH; i++) data[row * WIDTH + i] = step * levels[from + i];
    }
    return features;
  }

  /** For each patch of a square grid, row by row, which of the image's regions it is in. */
  patchesOf(image: number): Uint8Array {
    const start = image * PACKED_BYTES;
    return this.bytes.subarray(start + PATCHES_AT, start + PATCHES_AT + this.bytes[start + SIDE_AT] ** 2);
  }

  /** For each region, its share of its image. */
  areas(): Float32Array {
    const areas = new Float32Array(this.size);
    for (let image = 0; image < this.images; image++) {
      const patches = this.patchesOf(image);
      for (const own of patches) areas[image * REGIONS_PER_IMAGE + own] += 1 / patches.length;
    }
    return areas;
  }
}

export function regionsIn(images: number[]): number[] {
  return images.flatMap((image) => range(image * REGIONS_PER_IMAGE, (image + 1) * REGIONS_PER_IMAGE));
}

export function imageOf(region: number): number {
  return Math.floor(region / REGIONS_PER_IMAGE);
}
