import type { Lens } from '../explorer/use-explorer';
import { bitsOf, FAULTS, type Items } from '../items/items';
import { ROLES } from '../items/states';

/** What a thumbnail's corner says: its group where duplicates are together, and otherwise its rank where that matters. */
export function badgesFor(
  shown: Int32Array,
  items: Items,
  { sort }: Lens,
  budget: number,
): (id: number) => string | undefined {
  const groups = sort === 'groups' && items.survey?.groups;
  const last = sort === 'rank' ? items.picks.length : budget;
  if (!groups) return (id) => (items.rankOf(id) <= last ? String(items.rankOf(id)) : undefined);
  const numbers = new Map(
    [...new Set(shown.map((id) => groups[id]))].map((group, place) => [group, place + 1]),
  );
  return (id) => `Group ${numbers.get(groups[id])}`;
}

export function captionOf(id: number, items: Items, { sort }: Lens): string | undefined {
  const role = ROLES[items.pickOf(id)?.role ?? 'train'];
  if (role) return role;
  const [label, likely] = [items.labelOf(id), items.likelyClassOf(id)];
  if (label !== undefined)
    return items.has(id, bitsOf('suspectLabels')) && likely !== label ? `${label} → ${likely}?` : label;
  if (items.stateOf(id) === 'modelLabeled') return `Model: ${items.modelLabelOf(id)}`;
  if (likely !== undefined && (sort === 'class' || sort === 'unsure')) return `${likely}?`;
  const fault = FAULTS.find((name) => items.has(id, bitsOf(name)));
  return fault && items.survey?.findings.find(({ name }) => name === fault)?.title;
}
