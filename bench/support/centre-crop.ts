import type { Sharp } from 'sharp';
import { toPixels, toSharp, type Pixels, type PixelShape } from '../../src/main/images/pixels';

type Size = Pick<PixelShape, 'width' | 'height'>;

/** A panorama is cut to this many times its shorter side, so that it is not enlarged whole. */
const LONGEST_ASPECT = 4;
/** How many pixels bicubic interpolation looks to each side. */
const REACH = 2;

/** Scales the shorter side to `shorter` and keeps the middle, as a pretrained network's own preprocessing does. */
export async function centreCrop(pixels: Pixels, shape: PixelShape, shorter: number): Promise<Pixels> {
  const side = Math.min(pixels.width, pixels.height);
  const cut = eachSide(pixels, (length) => Math.min(length, LONGEST_ASPECT * side));
  const size = eachSide(cut, (length) => Math.floor((length * shorter) / side));
  const image = toSharp(pixels).extract(middleOf(pixels, cut));
  const scaled =
    side < shorter
      ? await enlarged(image, { ...cut, channels: pixels.channels }, size)
      : image.resize({ ...size, fit: 'fill', kernel: 'cubic' });
  return toPixels(scaled.extract(middleOf(size, shape)), shape.channels);
}

/**
 * `resize` enlarges with a shift of half a pixel, which is enough to change DINOv2's features. This does not,
 * and leaves a margin at the right and the bottom.
 */
async function enlarged(image: Sharp, from: PixelShape, to: Size): Promise<Sharp> {
  const padded = await toPixels(
    image.extend({ top: REACH, left: REACH, bottom: REACH, right: REACH, extendWith: 'copy' }),
    from.channels,
  );
  const centres = { idx: 0.5 - REACH, idy: 0.5 - REACH, odx: -0.5, ody: -0.5 };
  const scales: [number, number, number, number] = [to.width / from.width, 0, 0, to.height / from.height];
  return toSharp(
    await toPixels(toSharp(padded).affine(scales, { ...centres, interpolator: 'bicubic' }), from.channels),
  );
}

function eachSide({ width, height }: Size, change: (length: number) => number): Size {
  return { width: change(width), height: change(height) };
}

function middleOf(whole: Size, { width, height }: Size): Size & { left: number; top: number } {
  return { left: (whole.width - width) >> 1, top: (whole.height - height) >> 1, width, height };
}
