import { readFile } from 'node:fs/promises';
import { digest } from '../common/digest';
import { codeOf, UserError } from '../common/messages/errors';
import { frameAt } from '../domain/items/frame';
import type { Item } from '../domain/items/item';
import { pageAt } from '../domain/items/page';
import type { Message } from '../domain/values/message';
import type { Cache } from '../store/cache';
import { fileOf } from '../store/items';
import { readPage } from './page-file';
import { isAway } from './presence';

/** An item's bytes, as they were when it was added. A frame's are those of a JPEG, and a later page's a TIFF of its own. */
export async function readItem(item: Item): Promise<Buffer> {
  const bytes = await (frameAt(item.path) ? frameBytes(item) : fileBytes(item)).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? notAsAdded(item) : error;
  });
  if (!bytes) throw notAsAdded(item);
  return bytes;
}

/** For work that needs only a small picture, and should go on while a disk is away. */
export async function readItemOrThumbnail(item: Item, cache: Cache): Promise<Buffer> {
  return (isAway(item.folder) ? cache.thumbnail(item.hash)?.bytes : undefined) ?? readItem(item);
}

async function fileBytes(item: Item): Promise<Buffer | undefined> {
  const place = pageAt(fileOf(item));
  const bytes = place ? readPage(place) : await readFile(fileOf(item));
  return bytes && digest(bytes) === item.hash ? bytes : undefined;
}

/** On demand, so that the first thumbnails do not wait for sharp to load. */
async function frameBytes(item: Item): Promise<Buffer | undefined> {
  return (await import('./clips/frame-file')).frameAsJpeg(item);
}

export function notAsAdded(item: Item): UserError {
  if (isAway(item.folder)) return new UserError(folderIsAway(item.folder));
  return new UserError({
    text: `${fileOf(item)} is gone, or has changed since it was added. Connect its disk, or scan the folders again.`,
    remedy: 'scanAgain',
  });
}

export function folderIsAway(folder: string): Message {
  return {
    text: `${folder} cannot be found, but no label is lost. Connect its disk, or add it from its new place.`,
    remedy: 'relocateFolder',
  };
}
