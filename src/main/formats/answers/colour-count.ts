import { range } from 'd3-array';
import sharp from 'sharp';

export interface ColourCount {
  /** Of the whole picture, as in `640x480`. */
  size: string;
  colours: number;
  hasBlack: boolean;
  isGrey: boolean;
}

const SIDE = 64;

/** Among a grid of a picture's own pixels, none of them blended. Undefined if it cannot be opened. */
export async function colourCountOf(bytes: Buffer): Promise<ColourCount | undefined> {
  try {
    const picture = sharp(bytes);
    const { width, height } = await picture.metadata();
    const pixels = await picture
      .resize(SIDE, SIDE, { fit: 'fill', kernel: 'nearest' })
      .removeAlpha()
      .toColourspace('srgb')
      .raw()
      .toBuffer();
    const colours = new Set(range(SIDE * SIDE).map((place) => pixels.readUIntBE(3 * place, 3)));
    return {
      size: `${width}x${height}`,
      colours: colours.size,
      hasBlack: colours.has(0),
      isGrey: [...colours].every((colour) => colour % 0x010101 === 0),
    };
  } catch {
    return undefined;
  }
}
