import { group } from 'd3-array';
import { someOf } from '../common/words';
import type { Answer } from '../formats/answers';
import { classOfPath } from '../formats/class-folders';
import type { Item } from '../store/items';
import type { Label } from '../store/labels';
import type { Skipped } from '../store/roots';
import type { LabelInput } from './inputs';
import { identifier } from './receive/identify';
import { verdictOf } from './receive/votes';

export interface MatchedLabels {
  labels: Label[];
  unused: Skipped[];
}

/** Whatever is in doubt is reported, never guessed. An entry with no class is an image that nobody has labeled yet. */
export function labelsFromTable(answers: Answer[], items: Item[], poolFolder: string): MatchedLabels {
  const identify = identifier(new Map(), items, poolFolder);
  const unused: Skipped[] = [];
  const claims = answers.flatMap(({ names, classes, annotator = '' }) => {
    const [identity, path = ''] = [identify(names), names.at(0)];
    if ('id' in identity)
      return classes.map((name) => ({ id: identity.id, path, annotator, class: name, delivery: 0 }));
    if (classes.length > 0) unused.push({ path, reason: identity.reason });
    return [];
  });

  const labels = [...group(claims, ({ id }) => id)].flatMap(([itemId, own]) => {
    const { class: name, counts } = verdictOf(own);
    // Rows that name no annotators are no votes: a table that disagrees with itself has a slip in it.
    if (name !== null && (counts.length === 1 || own.every(({ annotator }) => annotator)))
      return { itemId, class: name };
    const reason = `It has several labels (${someOf(counts.map((count) => count.class))}). Keep one.`;
    for (const path of new Set(own.map((claim) => claim.path))) unused.push({ path, reason });
    return [];
  });
  return { labels, unused };
}

/** `within` is the way from the items' root down to the folder that was given. */
export function labelsFromFolder(
  { location, listed }: LabelInput,
  all: Item[],
  within: string,
): MatchedLabels {
  const prefix = within && `${within}/`;
  const items = all
    .filter(({ path }) => path.startsWith(prefix))
    .map((item) => ({ ...item, path: item.path.slice(prefix.length) }));
  if (listed) return labelsFromTable(listed.answers, items, location);
  const matched: MatchedLabels = { labels: [], unused: [] };
  for (const { id, path } of items) {
    const name = classOfPath(path);
    if (name !== undefined) matched.labels.push({ itemId: id, class: name });
    else matched.unused.push({ path, reason: 'It is not in a class folder.' });
  }
  return matched;
}
