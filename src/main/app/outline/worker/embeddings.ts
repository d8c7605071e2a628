import { UserError } from '../../../common/messages/errors';
import type { Item } from '../../../domain/items/item';
import { SAM } from '../../../domain/machine/model';
import { SAM_SIDE } from '../../../features/sam/layers';
import { loadEncoder, type Embedding } from '../../../features/sam/sam';
import { decodeAt } from '../../../images/decode';
import { readItem } from '../../../sources/item-file';
import { floatsOf, type Database } from '../../../store/database';
import { itemsWithIds } from '../../../store/items';
import type { Project } from '../../../store/project';

/** Enough for the images just behind and just ahead of the person. */
const SHELF_BYTES = 300e6;
/** After this long without an image, the encoder gives its memory back. */
const IDLE_MS = 5 * 60_000;

let encoder: Awaited<ReturnType<typeof loadEncoder>> | undefined;
let idle: NodeJS.Timeout | undefined;

export async function encodeItem(item: Item): Promise<Embedding> {
  clearTimeout(idle);
  const [width, height] = [item.width, item.height].map((side) => Math.min(side, SAM_SIDE));
  const pixels = await decodeAt(await readItem(item), { width, height });
  const loaded = (encoder ??= await loadEncoder());
  const embedding = await loaded.encode(pixels);
  idle = setTimeout(() => {
    encoder = undefined;
    void loaded.release();
  }, IDLE_MS).unref();
  return embedding;
}

export async function embeddingOf({ cache }: Project, item: Item): Promise<Embedding> {
  const shelf = cache.shelf(SAM.name, SHELF_BYTES);
  const bytes = shelf.take(item.hash);
  if (bytes) return floatsOf(bytes);
  const embedding = await encodeItem(item);
  shelf.put(item.hash, embedding);
  return embedding;
}

export async function embedItem(project: Project, { id }: { id: number }): Promise<void> {
  await embeddingOf(project, requireImage(project.db, id));
}

export function requireImage(db: Database, id: number): Item {
  const item = itemsWithIds(db, [id]).at(0);
  if (!item?.width) throw new UserError('There is no such image to outline.');
  return item;
}
