import { group } from 'd3-array';
import type { FoundImage, ItemChanges, StoredItem } from '../store/items';

/**
 * Decides which known item each scanned file is, so that labels stay with their images.
 * `own` are the scanned folder's items. Those from `elsewhere` are taken over only if their bytes turn up.
 */
export function reconcile(found: FoundImage[], own: StoredItem[], elsewhere: StoredItem[]): ItemChanges {
  if (own.length + elsewhere.length === 0) return { added: found, updated: [], missing: [] };
  const matches = new Map<FoundImage, StoredItem>();
  const taken = new Set<StoredItem>();
  const matchBy = (candidates: StoredItem[], key: (image: FoundImage) => string): void => {
    const unmatched = found.filter((image) => !matches.has(image));
    if (unmatched.length === 0) return;
    const waiting = group(
      candidates.filter((item) => !taken.has(item)),
      key,
    );
    for (const image of unmatched) {
      const item = waiting.get(key(image))?.shift();
      if (!item) continue;
      matches.set(image, item);
      taken.add(item);
    }
  };
  const known = [...own, ...elsewhere];
  matchBy(known, ({ hash, path }) => hash + path);
  // Bytes count for more than names: two files that swapped names keep their own labels.
  matchBy(known, ({ hash }) => hash);
  // A name that was vacant at the last scan may have been given to an unrelated image.
  matchBy(
    own.filter(({ missing }) => !missing),
    ({ path }) => path,
  );

  const adopted = new Set(elsewhere);
  const differs = (image: FoundImage, item: StoredItem): boolean =>
    item.missing === 1 || adopted.has(item) || item.path !== image.path || item.hash !== image.hash;
  return {
    added: found.filter((image) => !matches.has(image)),
    updated: [...matches]
      .filter(([image, item]) => differs(image, item))
      .map(([image, { id }]) => ({ ...image, id })),
    missing: own.filter((item) => !item.missing && !taken.has(item)).map(({ id }) => id),
  };
}
