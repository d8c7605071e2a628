import { groupOf } from '../../domain/attributes/attribute';
import type { Constraints } from '../../domain/batches/constraints';
import type { Settings } from '../../domain/batches/selection';
import { requireAttribute } from '../../sources/attributes/item-attributes';
import type { Database } from '../../store/database';
import { heldOutWith } from './hold-out';

/** They are saved with the draft, since its owner may label its test sample with no export. */
export function heldOutMembers(
  db: Database,
  constraints: Constraints,
  settings: Settings,
): [number, string][] {
  if (!constraints.heldOut || settings.holdOutBy === undefined) return [];
  const [attribute, groups] = [requireAttribute(db, settings.holdOutBy), new Set(constraints.heldOut)];
  return [...heldOutWith(db, constraints, settings)]
    .map((id): [number, string] => [id, groupOf(attribute, id)])
    .filter(([, group]) => groups.has(group));
}
