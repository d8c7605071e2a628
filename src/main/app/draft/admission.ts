import { groupOf, type Attribute } from '../../domain/attributes/attribute';
import { type Constraints, type Decisions, fixedIds } from '../../domain/batches/constraints';
import type { Settings } from '../../domain/batches/selection';
import type { Item } from '../../domain/items/item';
import type { Admission } from '../../selection/limits/lineup';
import { requireAttribute, placeAttributes } from '../../sources/attributes/item-attributes';
import type { Database } from '../../store/database';
import { idSpan } from '../../store/items';
import { sendableUnder } from '../send/gate';
import { heldOutWith } from './hold-out';

/** The constraints, the conditions and the caps, about places in `items`, which must have the fixed ones. */
export function admissionFor(
  db: Database,
  items: Item[],
  constraints: Constraints,
  settings: Settings,
): Admission {
  const wanted = new Set(fixedIds(constraints));
  const places = new Map<number, number>();
  items.forEach(({ id }, place) => wanted.has(id) && places.set(id, place));
  const placesOf = (ids: Iterable<number>): number[] => [...ids].flatMap((id) => places.get(id) ?? []);
  const fixed = placesOf(wanted);
  const fixedHashes = new Set(fixed.map((place) => items[place].hash));
  const isOpen = opennessOf(db, constraints, settings);
  return {
    fixed,
    isBarred: (place) => !isOpen(items[place].id) || fixedHashes.has(items[place].hash),
    caps: groupingsOf(db, settings).map(({ attributes, most }) => ({
      most,
      groupOf: (place) => attributes.map((attribute) => groupOf(attribute, items[place].id)).join('\n'),
      taken: placesOf(constraints.kept),
    })),
  };
}

export type Narrowing = Pick<Settings, 'where' | 'holdOutBy'>;

/** A kept image that may not be sent stays kept, and out of the batch. */
export function admittedDecisions(
  db: Database,
  { kept, excluded }: Decisions,
  { where }: Narrowing,
): Decisions & Pick<Constraints, 'keptHome'> {
  const isSendable = sendableUnder(db, where);
  const keptHome = kept.filter((id) => !isSendable(id));
  return { kept: kept.filter(isSendable), excluded, ...(keptHome.length > 0 && { keptHome }) };
}

/**
 * Whether a strategy may pick an item: it may be sent, and is neither excluded nor held out. Without settings it picks
 * for the owner's own labeling, where nothing is sent.
 */
export function opennessOf(
  db: Database,
  constraints: Constraints,
  settings: Narrowing | undefined,
): (id: number) => boolean {
  const isSendable = settings ? sendableUnder(db, settings.where) : () => true;
  const [excluded, heldOut] = [new Set(constraints.excluded), heldOutWith(db, constraints, settings ?? {})];
  return (id) => isSendable(id) && !excluded.has(id) && !heldOut.has(id);
}

/** Each cap, with the attributes whose values make its groups. */
export function groupingsOf(
  db: Database,
  { caps = [], folderCap }: Settings,
): { attributes: Attribute[]; most: number }[] {
  return [
    ...caps.map(({ column, most }) => ({ attributes: [requireAttribute(db, column)], most })),
    ...(folderCap ? [{ attributes: folderAt(db, folderCap.depth), most: folderCap.most }] : []),
  ];
}

/** Levels that the whole pool shares are no camera or site, so `depth` counts from below them. */
function folderAt(db: Database, depth: number): Attribute[] {
  const { source, levels, shared } = placeAttributes(db, idSpan(db));
  return [...source, ...levels.slice(0, shared + depth).slice(-1)];
}
