import type { Thumbnail } from '../../store/cache';
import { itemWithHash } from '../../store/items';
import type { Project } from '../../store/project';
import { readItem } from '../../sources/item-file';

export type PictureSize = 'thumbnail' | 'preview' | 'original';

/** An image for the window. A thumbnail that the cache lacks is made from the file. */
export async function pictureOf(
  { db, cache }: Project,
  hash: string,
  size: PictureSize,
): Promise<Thumbnail | undefined> {
  const cached = size === 'thumbnail' && cache.thumbnail(hash);
  if (cached) return cached;
  const item = itemWithHash(db, hash);
  if (!item) return undefined;
  const bytes = await readItem(item);
  // On demand, so that the first thumbnails do not wait for sharp to load.
  const [{ decode }, { portableCopyOf, previewOf, thumbnailOf }] = await Promise.all([
    import('../../images/decode'),
    import('../../images/encode'),
  ]);
  if (size === 'original') return portableCopyOf(bytes);
  return size === 'preview' ? previewOf(bytes) : thumbnailOf((await decode(bytes)).pixels);
}
