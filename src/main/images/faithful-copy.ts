// An image for a dataset: its own bytes, unless a trainer could not open those, or could see other pixels under a box.
import sharp from 'sharp';
import { portableCopyOf, type Encoded } from './encode';
import { formatOf, withImage } from './open-image';
import { firstPageOf } from './tiff/extract';

export interface Trainer {
  /** Kinds of file, by their extensions. */
  opens: string[];
  /** Loaders differ in whether they heed an EXIF turn, which matters only to a box. */
  needsUpright: boolean;
}

export interface FaithfulCopy {
  bytes: Buffer;
  extension: string;
  /** Why it is not the original. */
  change?: 'converted' | 'turned';
}

export async function faithfulCopyOf(file: Buffer, { opens, needsUpright }: Trainer): Promise<FaithfulCopy> {
  const extension = (await formatOf(file)) ?? '';
  // The other pages are other items, and a trainer may take them for channels.
  const original = extension === 'tif' ? firstPageOf(file) : file;
  if (!opens.includes(extension))
    return { ...withExtension(await portableCopyOf(original)), change: 'converted' };
  if (!needsUpright || !(await withImage(original, ({ isTurned }) => Promise.resolve(isTurned))))
    return { bytes: original, extension };
  return {
    ...((await uprightIn16Bits(original)) ?? withExtension(await portableCopyOf(original))),
    change: 'turned',
  };
}

export function withExtension({ type, bytes }: Encoded): FaithfulCopy {
  return { bytes, extension: type === 'image/png' ? 'png' : 'jpg' };
}

/** With every value as it was, so that it matches the dataset's files that needed no turn. Undefined for another depth. */
async function uprightIn16Bits(original: Buffer): Promise<FaithfulCopy | undefined> {
  const image = sharp(original, { limitInputPixels: false, ignoreIcc: true });
  const { depth, space } = await image.metadata().catch(() => ({ depth: undefined, space: '' }));
  if (depth !== 'ushort' || !['grey16', 'rgb16'].includes(space)) return undefined;
  return { bytes: await image.autoOrient().toColourspace(space).png().toBuffer(), extension: 'png' };
}
