import { greatest, group } from 'd3-array';
import { countBy } from '../common/collections/count-by';
import type { FoundImage, ItemChanges, StoredItem } from '../store/items';

export interface Known {
  /** The scanned folder's items. */
  own: StoredItem[];
  /** Those of other folders, which are taken over if they turn up. */
  elsewhere: StoredItem[];
  /** Whether a file with other bytes, but under an item's name, is still that item. */
  isEditOf(item: StoredItem, image: FoundImage): boolean;
}

/** A folder whose images have turned up in the scanned one, with `prefix` before their paths. */
export interface Move {
  from: string;
  prefix: string;
}

/** Decides which known item each scanned file is, so that labels stay with their images. */
export function reconcile(found: FoundImage[], known: Known): ItemChanges & { moves: Move[] } {
  const { own, elsewhere } = known;
  if (own.length + elsewhere.length === 0) return { added: found, updated: [], missing: [], moves: [] };
  const matches = new Map<FoundImage, StoredItem>();
  const newPlaces = new Map<StoredItem, FoundImage>();
  function matchBy(
    candidates: StoredItem[],
    key: (image: FoundImage) => string,
    { prefix = '', needsLook = false } = {},
  ): void {
    const unmatched = found.filter((image) => !matches.has(image));
    if (unmatched.length === 0) return;
    const waiting = group(
      candidates.filter((item) => !newPlaces.has(item)),
      (item) => prefix + key(item),
    );
    for (const image of unmatched) {
      const item = waiting.get(key(image))?.shift();
      if (!item || (needsLook && !known.isEditOf(item, image))) continue;
      matches.set(image, item);
      newPlaces.set(item, image);
    }
  }
  // A name that was vacant at the last scan may have been given to an unrelated image.
  const matchByName = (items: StoredItem[], prefix: string): void =>
    matchBy(
      items.filter(({ missing }) => !missing),
      ({ path }) => path,
      { prefix, needsLook: true },
    );

  const all = own.concat(elsewhere);
  matchBy(all, ({ hash, path }) => hash + path);
  // Bytes count for more than names: two files that swapped names keep their own labels.
  matchBy(all, ({ hash }) => hash);
  matchByName(own, '');
  const moves = [...group(elsewhere, ({ folder }) => folder)].flatMap(([from, items]) => {
    const prefix = prefixAfterMove(items, newPlaces);
    if (prefix === undefined) return [];
    matchByName(items, prefix);
    return { from, prefix };
  });

  const adopted = new Set(elsewhere);
  const differs = (image: FoundImage, item: StoredItem): boolean =>
    item.missing === 1 ||
    adopted.has(item) ||
    item.path !== image.path ||
    item.hash !== image.hash ||
    item.width !== image.width;
  return {
    added: found.filter((image) => !matches.has(image)),
    updated: [...matches]
      .filter(([image, item]) => differs(image, item))
      .map(([image, { id }]) => ({ ...image, id })),
    missing: own.filter((item) => !item.missing && !newPlaces.has(item)).map(({ id }) => id),
    moves,
  };
}

/** A folder has moved if half of its images have turned up, and some under their old paths. */
function prefixAfterMove(items: StoredItem[], newPlaces: Map<StoredItem, FoundImage>): string | undefined {
  const present = items.filter(({ missing }) => !missing);
  if (2 * present.filter((item) => newPlaces.has(item)).length < present.length) return undefined;
  const prefixes = present.flatMap((item) => {
    const path = newPlaces.get(item)?.path;
    return path !== undefined && `/${path}`.endsWith(`/${item.path}`) ? path.slice(0, -item.path.length) : [];
  });
  return greatest(
    countBy(prefixes, (prefix) => prefix),
    ([, images]) => images,
  )?.[0];
}
