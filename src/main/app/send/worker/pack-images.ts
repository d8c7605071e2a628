import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pMap from 'p-map';
import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import { size } from '../../../common/messages/words';
import type { Item } from '../../../domain/items/item';
import type { Box } from '../../../domain/labels/box';
import { CONCURRENCY } from '../../../images/decode';
import { portableCopyOf, previewOf } from '../../../images/encode';
import { withOutlines } from '../../../images/outlines';
import { readItem } from '../../../sources/item-file';

export interface PackRequest {
  folder: string;
  /** `stem` is a path within the folder, with no extension. An example is small, and has these boxes `outlined`. */
  images: { item: Item; stem: string; outlined?: Box[] }[];
  /** A vendor's limit. */
  mostBytes?: number;
}

/** Returns each copy's path within the folder. Its extension follows its content. */
export async function packImages(
  { folder, images, mostBytes = Infinity }: PackRequest,
  work: Work,
): Promise<string[]> {
  const advance = work.stage('Copying images', images.length);
  for (const parent of new Set(images.map(({ stem }) => dirname(stem)))) {
    await mkdir(join(folder, parent), { recursive: true });
  }
  const pack = async ({ item, stem, outlined }: PackRequest['images'][number]): Promise<string> => {
    const original = await readItem(item);
    const { type, bytes } = await (outlined
      ? withOutlines(await previewOf(original), outlined)
      : portableCopyOf(original));
    if (bytes.length > mostBytes)
      throw new UserError(
        `${item.path} is over the vendor's limit of ${size(mostBytes)}. Mark it Never send, or shrink it.`,
      );
    const path = stem + (type === 'image/png' ? '.png' : '.jpg');
    await writeFile(join(folder, path), bytes, { flag: 'wx' });
    await advance();
    return path;
  };
  return pMap(images, pack, { concurrency: CONCURRENCY });
}
