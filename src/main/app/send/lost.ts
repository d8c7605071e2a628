import { difference } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import type { Item } from '../../domain/items/item';
import { folderIsAway } from '../../sources/item-file';
import { atHand } from '../../sources/presence';

/** Those whose files are gone or have changed. A disk that is away is waited for. */
export async function lostAmong(
  items: Item[],
  inspect: () => Promise<Map<number, unknown>>,
): Promise<Item[]> {
  const [away] = difference(items, atHand(items));
  if (away) throw new UserError(folderIsAway(away.folder));
  const changes = await inspect();
  return items.filter(({ id }) => changes.has(id));
}
