import { fromRows } from '../compute/matrix';
import { reshape, type PixelShape } from '../images/pixels';
import type { Extractor } from './extractor';

/** For small, aligned images such as digits, the pixels themselves are good features. */
export function pixelExtractor(shape: PixelShape): Extractor {
  return {
    id: `pixels 1 ${shape.width}×${shape.height}×${shape.channels}`,
    prepare: (pixels) => reshape(pixels, shape),
    extract(images) {
      const matrix = fromRows(images.map(({ data }) => data));
      for (let at = 0; at < matrix.data.length; at++) matrix.data[at] /= 255;
      return Promise.resolve(matrix);
    },
  };
}
