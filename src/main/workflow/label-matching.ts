import { group } from 'd3-array';
import { someOf } from '../common/words';
import { classOfPath } from '../formats/class-folders';
import type { NamedLabel } from '../formats/label-table';
import type { Item } from '../store/items';
import type { Label } from '../store/labels';
import type { Skipped } from '../store/roots';
import { nameMatcher } from './match-names';

export interface MatchedLabels {
  labels: Label[];
  unused: Skipped[];
}

/** Whatever is in doubt is reported, never guessed. */
export function labelsFromTable(rows: NamedLabel[], items: Item[], poolFolder: string): MatchedLabels {
  const match = nameMatcher(items, poolFolder);
  const unused: Skipped[] = [];
  const claims = rows.flatMap((row) => {
    const found = match(row.name);
    if (found.length === 1) return { item: found[0], ...row };
    const reason =
      found.length === 0
        ? 'No readable image in the pool has this name.'
        : `It could be any of ${someOf(found.map(({ path }) => path))}. Give its path within the pool.`;
    unused.push({ path: row.name, reason });
    return [];
  });

  const labels = [...group(claims, ({ item }) => item)].flatMap(([item, own]) => {
    const classes = [...new Set(own.map((claim) => claim.class))];
    if (classes.length === 1) return { itemId: item.id, class: classes[0] };
    const reason = `It has several labels (${someOf(classes)}). Keep one.`;
    for (const path of new Set(own.map(({ name }) => name))) unused.push({ path, reason });
    return [];
  });
  return { labels, unused };
}

/** `within` is the way from the items' root down to the folder of class folders. */
export function labelsFromFolders(items: Item[], within: string): MatchedLabels {
  const prefix = within && `${within}/`;
  const matched: MatchedLabels = { labels: [], unused: [] };
  for (const item of items.filter(({ path }) => path.startsWith(prefix))) {
    const path = item.path.slice(prefix.length);
    const name = classOfPath(path);
    if (name !== undefined) matched.labels.push({ itemId: item.id, class: name });
    else matched.unused.push({ path, reason: 'It is not in a class folder.' });
  }
  return matched;
}
