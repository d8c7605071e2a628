import { LIMITS } from '../common/limits';
import { UserError } from '../common/messages/errors';

/** Says what is wrong with a file's content, without naming the file. */
export class UnreadableImage extends UserError {}

/** Asked of the header, before any pixel is decoded. */
export function checkSize({ width, height }: { width: number; height: number }): void {
  if (Math.abs(width * height) > LIMITS.imagePixels)
    throw new UnreadableImage(`It has more than ${LIMITS.imagePixels / 1e6} megapixels. Shrink it.`);
}
