import type { FindingName } from '../../main/api/contract';
import type { Items } from './items';

/** A finding's name sorts by its scores, the worst first. */
export const SORTS = {
  listed: 'As listed',
  path: 'By name',
  rank: 'By rank',
  class: 'By class',
  unsure: 'Least sure first',
  groups: 'Duplicates together',
  blurry: 'Blurriest first',
  dark: 'Darkest first',
  bright: 'Brightest first',
  blank: 'Flattest first',
  noisy: 'Noisiest first',
  oddSize: 'Oddest size first',
  outliers: 'Most isolated first',
  suspectLabels: 'Most suspect first',
  unfamiliar: 'Least familiar first',
  missingObjects: 'Likeliest to lack an object first',
  wrongClasses: 'Likeliest wrong class first',
  looseObjects: 'Loosest first',
};
export type Sort = keyof typeof SORTS;

export function sortFor(finding: FindingName): Sort {
  return finding === 'exactDuplicates' || finding === 'nearDuplicates' ? 'groups' : finding;
}

export function findingBehind(sort: Sort, items: Items) {
  return items.survey?.findings.find(({ name }) => name === sort);
}

/** Those that there is something to sort by. */
export function availableSorts(items: Items, hasList: boolean): Sort[] {
  const hasGuesses = Boolean(items.survey?.classes.length);
  const plain: Partial<Record<Sort, boolean>> = {
    listed: hasList,
    path: true,
    rank: items.picks.length > 0,
    class: hasGuesses,
    unsure: hasGuesses,
    groups: items.survey !== null,
  };
  return (Object.keys(SORTS) as Sort[]).filter((sort) => plain[sort] ?? findingBehind(sort, items));
}

/** All items in order. Ties, and those with nothing to sort by, which come last, stay in the order of their names. */
export function sortItems(items: Items, sort: Sort, scores: Float32Array | undefined): Int32Array {
  const { ids } = items.catalogue;
  const keyOf = keyFor(items, sort, scores);
  if (!keyOf) return ids;
  const keys = new Float64Array(items.span);
  for (const id of ids) keys[id] = keyOf(id);
  const keyed = ids.filter((id) => Number.isFinite(keys[id])).sort((a, b) => keys[a] - keys[b]);
  const order = new Int32Array(ids.length);
  order.set(keyed);
  order.set(
    ids.filter((id) => !Number.isFinite(keys[id])),
    keyed.length,
  );
  return order;
}

function keyFor(
  items: Items,
  sort: Sort,
  scores: Float32Array | undefined,
): ((id: number) => number) | undefined {
  const { survey } = items;
  if (sort === 'rank') return (id) => items.rankOf(id);
  if (!survey) return undefined;
  if (sort === 'unsure') return (id) => survey.confidence[id];
  if (sort === 'class') {
    const places = new Map(survey.classes.toSorted().map((name, place) => [name, place]));
    // Within a class, the surest first.
    return (id) => 2 * (places.get(items.classOf(id) ?? '') ?? NaN) - survey.confidence[id];
  }
  if (sort === 'groups') {
    const sizes = new Int32Array(items.span);
    for (const group of survey.groups) sizes[group]++;
    return (id) => survey.groups[id] - sizes[survey.groups[id]] * items.span;
  }
  const direction = findingBehind(sort, items)?.flagsBelow ? 1 : -1;
  return scores && ((id) => direction * scores[id]);
}
