import type { FindingName } from '../../main/api/contract';
import { conditionsIn } from '../attributes/conditions';
import { bitsOf, FAULTS, type Items } from './items';

export const SCOPES = {
  pool: 'The pool',
  batch: 'The batch',
  selected: 'The batch, without its test sample and checks',
  ranked: 'The ranking',
  choosable: 'The ranking, and the rest of the pool',
  kept: 'Kept',
  excluded: 'Never send',
  withheld: 'Kept home by a rule',
  labeled: 'Labeled',
  modelLabeled: 'Labeled by a model',
  pending: 'Pending',
  all: 'Everything',
};
export type Scope = keyof typeof SCOPES;

/** An item passes if it meets every part that is given. */
export interface Filter {
  scope: Scope;
  /** With its subfolders. */
  folder?: string;
  /** Its label, or else its likeliest class. */
  class?: string;
  /** `none` is for those with no fault. */
  flag?: FindingName | 'none';
  rankUpTo?: number;
  /** The class that the user's own model gives it, and how unsure that is at least, from 0 to 1. */
  predicted?: string;
  leastDoubt?: number;
  /** Conditions on attributes. */
  where?: string[];
  /** A list made elsewhere, such as the images like another. */
  only?: { title: string; ids: number[] };
}

/** Those of `order` that pass or are `held`, in that order. */
export function applyFilter(
  order: Int32Array,
  items: Items,
  filter: Filter,
  budget: number,
  held?: ReadonlySet<number>,
): Int32Array {
  const { scope, folder, flag, rankUpTo, only, predicted, leastDoubt, where = [], class: name } = filter;
  const tests = [inScope(scope, items, budget)];
  if (name !== undefined) tests.push((id) => items.hasClass(id, name));
  if (predicted !== undefined) tests.push(memberOf([items.predictions?.classes.get(predicted) ?? []], items));
  if (leastDoubt !== undefined) tests.push((id) => (items.predictions?.doubts[id] ?? NaN) >= leastDoubt);
  if (rankUpTo !== undefined) tests.push((id) => items.rankOf(id) <= rankUpTo);
  if (folder !== undefined) tests.push(memberOf(idsUnder(folder, items), items));
  const conditions = conditionsIn(where, items.attributes);
  // As one test, since a call that meets many kinds of test is not inlined.
  if (conditions.length > 0) tests.push((id) => conditions.every(({ passes }) => passes(id)));
  if (only) tests.push(memberOf([only.ids], items));
  if (flag) {
    const bits = flag === 'none' ? bitsOf(...FAULTS) : bitsOf(flag);
    tests.push((id) => items.has(id, bits) === (flag !== 'none'));
  }
  if (held?.size) return keepOnly(order.slice(), (id) => held.has(id) || tests.every((passes) => passes(id)));
  return tests.reduce(keepOnly, order.slice());
}

/** In place, which is several times quicker than a typed array's own `filter`. */
function keepOnly(ids: Int32Array, passes: (id: number) => boolean): Int32Array {
  let length = 0;
  for (let place = 0; place < ids.length; place++) if (passes(ids[place])) ids[length++] = ids[place];
  return ids.subarray(0, length);
}

export function inScope(scope: Scope, items: Items, budget: number): (id: number) => boolean {
  switch (scope) {
    case 'all':
      return () => true;
    case 'pool':
      return (id) => items.isInPool(id);
    case 'batch':
      return (id) => items.rankOf(id) <= budget;
    case 'selected':
      return (id) => items.rankOf(id) <= budget && items.pickOf(id)?.role === 'train';
    case 'choosable':
      return (id) => items.rankOf(id) < Infinity || items.isInPool(id);
    case 'ranked':
      return (id) => items.rankOf(id) < Infinity;
    case 'excluded':
      return (id) => items.isExcluded(id);
    case 'withheld':
      return (id) => items.isWithheld(id);
    default:
      return (id) => items.stateOf(id) === scope;
  }
}

/** Every folder that has items in it or below it. */
export function allFolders({ catalogue }: Items): string[] {
  const withParents = catalogue.folders.flatMap(({ path }) =>
    path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/')),
  );
  return [...new Set(withParents)].filter((path) => path !== '' && path !== '..');
}

function idsUnder(folder: string, { catalogue }: Items): Int32Array[] {
  let end = 0;
  return catalogue.folders.flatMap(({ path, items }) => {
    end += items;
    return `${path}/`.startsWith(`${folder}/`) ? [catalogue.ids.subarray(end - items, end)] : [];
  });
}

function memberOf(lists: Iterable<number>[], { span }: Items): (id: number) => boolean {
  const isMember = new Uint8Array(span);
  for (const ids of lists) for (const id of ids) isMember[id] = 1;
  return (id) => isMember[id] === 1;
}
