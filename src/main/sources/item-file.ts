import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { digest } from '../common/digest';
import { codeOf, UserError } from '../common/errors';
import type { Item } from '../domain/item';
import { fileOf } from '../store/items';

/** An item's bytes, as they were when it was added. */
export async function readItem(item: Item): Promise<Buffer> {
  const bytes = await readFile(fileOf(item)).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? notAsAdded(item) : error;
  });
  if (digest(bytes) !== item.hash) throw notAsAdded(item);
  return bytes;
}

export function notAsAdded(item: Item): UserError {
  if (!existsSync(item.folder)) return new UserError(folderIsAway(item.folder));
  return new UserError(
    `${fileOf(item)} is gone, or has changed since it was added. Connect its disk, or scan the folders again ("labelpick add").`,
  );
}

export function folderIsAway(folder: string): string {
  return `${folder} cannot be found. Connect its disk, or add it from its new place (--pool or --labels). No label is lost.`;
}
