import { range } from 'd3-array';
import sharp from 'sharp';

export const STORED = { width: 90, height: 70 };

/** A black picture with one white rectangle, so that its pixels tell where that is. */
export function pictureOf(
  { x, y, width, height }: Record<'x' | 'y' | 'width' | 'height', number>,
  orientation: number,
) {
  return sharp({ create: { width, height, channels: 3, background: 'white' } })
    .extend({
      left: x,
      top: y,
      right: STORED.width - x - width,
      bottom: STORED.height - y - height,
      background: 'black',
    })
    .withMetadata({ orientation })
    .png()
    .toBuffer();
}

/** As any viewer shows it. */
export async function seen(file: string | Buffer) {
  const { data, info } = await sharp(file)
    .autoOrient()
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const lit = range(data.length).filter((at) => data[at] > 127);
  const [[x, y], [right, bottom]] = [lit[0], lit[lit.length - 1]].map((at) => [
    at % info.width,
    Math.floor(at / info.width),
  ]);
  return {
    width: info.width,
    height: info.height,
    box: { x, y, width: right + 1 - x, height: bottom + 1 - y },
  };
}
