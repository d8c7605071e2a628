import pMap from 'p-map';
import type { Work } from '../../../common/control/work';
import { writeFiles } from '../../../common/files/staged-folder';
import { UserError } from '../../../common/messages/errors';
import { size } from '../../../common/messages/words';
import type { Item } from '../../../domain/items/item';
import type { Shape } from '../../../domain/labels/coverings';
import { CONCURRENCY } from '../../../images/decode';
import { portableCopyOf, previewOf } from '../../../images/encode';
import {
  faithfulCopyOf,
  withExtension,
  type FaithfulCopy,
  type Trainer,
} from '../../../images/faithful-copy';
import { withOutlines } from '../../../images/outlines';
import { readItem } from '../../../sources/item-file';

interface ImagesToWrite {
  folder: string;
  /** `stem` is a path within the folder, with no extension. An example is small, and has these shapes `outlined`. */
  images: { item: Item; stem: string; outlined?: Shape[] }[];
  /** A dataset's images stay as they are if this can open them. A package's are all written anew, with no metadata. */
  trainer?: Trainer;
  /** A vendor's limit. */
  mostBytes?: number;
}

/** `file` is within the folder. Its extension follows its content. */
export type WrittenImage = Pick<FaithfulCopy, 'change'> & { file: string };

export function writeImages(
  { folder, images, trainer, mostBytes = Infinity }: ImagesToWrite,
  work: Work,
): Promise<WrittenImage[]> {
  const advance = work.stage('Copying images', images.length);
  async function write({ item, stem, outlined }: ImagesToWrite['images'][number]): Promise<WrittenImage> {
    const original = await readItem(item);
    const { bytes, extension, change } = trainer
      ? await faithfulCopyOf(original, trainer)
      : withExtension(
          await (outlined ? withOutlines(await previewOf(original), outlined) : portableCopyOf(original)),
        );
    if (bytes.length > mostBytes)
      throw new UserError(
        `${item.path} is over the vendor's limit of ${size(mostBytes)}. Mark it Never send, or shrink it.`,
      );
    const file = `${stem}.${extension}`;
    await writeFiles(folder, { [file]: bytes });
    await advance();
    return { file, change };
  }
  return pMap(images, write, { concurrency: CONCURRENCY });
}
